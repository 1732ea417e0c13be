package dev.schemas.file;

import dev.schemas.error.ValidationException;
import dev.schemas.expr.Expr;
import dev.schemas.expr.Node;
import java.io.Serializable;
import java.util.function.Consumer;

/**
 * The options of a format, as plain fields of which only a fresh copy is ever changed.
 *
 * @param <S> the class that holds them
 */
public abstract class Options<S extends Options<S>> implements Serializable, Cloneable {
    protected Options() {}

    /** Returns a changed copy. */
    @SuppressWarnings("unchecked")
    public final S with(Consumer<S> change) {
        try {
            S copy = (S) clone();
            change.accept(copy);
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    /**
     * Returns the value of an option.
     *
     * @throws ValidationException if it is out of bounds
     */
    public static int within(String option, int value, int least, int most) {
        if (value < least || value > most) {
            throw new ValidationException(option + " must be from " + least + " to " + most + ", not " + value);
        }
        return value;
    }

    /**
     * Returns the name of the field that an option was given.
     *
     * @throws ValidationException if it is any other expression
     */
    public static String fieldName(String option, Expr field) {
        if (field.node() instanceof Node.FieldRef typed && typed.path().size() == 1) {
            return typed.path().get(0);
        }
        if (field.node() instanceof Node.NameRef named) {
            return named.name();
        }
        throw new ValidationException(option + " takes a field of the record, not " + field);
    }
}
