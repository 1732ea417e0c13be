package dev.schemas.record;

import dev.schemas.batch.Faults;
import dev.schemas.error.Messages;
import dev.schemas.error.Misfit;
import dev.schemas.error.ValidationException;
import dev.schemas.text.TextParser;
import dev.schemas.type.Field;
import dev.schemas.type.Trait;
import dev.schemas.vector.Vector;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One component of a record, as generated code declares it. */
public final class Component {
    final Field field;
    final Mapping mapping;
    private final @Nullable Supplier<?> defaultMethod;
    private volatile @Nullable Vector defaultLiteral;

    public Component(String name, String column, Mapping mapping, Trait... traits) {
        this(new Field(name, column, mapping.type, mapping.allowsNull(), null, List.of(traits)), mapping, null);
    }

    private Component(Field field, Mapping mapping, @Nullable Supplier<?> defaultMethod) {
        this.field = field;
        this.mapping = mapping;
        this.defaultMethod = defaultMethod;
    }

    /** Gives the method that the component's {@link Trait.ComputedDefault} names. */
    public Component defaultFrom(Supplier<?> method) {
        return new Component(field, mapping, method);
    }

    Component ownedBy(String owner) {
        return new Component(field.withOwner(owner), mapping, defaultMethod);
    }

    /** Returns the Java value of the default. Each call gives a new one, since arrays can be changed. */
    @Nullable
    Object defaultValue() {
        if (defaultMethod != null) {
            return defaultMethod.get();
        }
        Vector literal = defaultLiteral;
        if (literal == null) {
            literal = TextParser.literal(
                    field, field.trait(Trait.Default.class).orElseThrow().literal());
            defaultLiteral = literal;
        }
        return mapping.decode(literal, Faults.THROW)[0];
    }

    ValidationException refuse(Misfit misfit) {
        String what = field.has(Trait.Sensitive.class) ? Messages.HIDDEN + " " + misfit.rule() : misfit.describe();
        return new ValidationException(field.label() + ": " + what);
    }
}
