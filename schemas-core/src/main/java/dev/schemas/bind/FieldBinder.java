package dev.schemas.bind;

import dev.schemas.batch.EachValue;
import dev.schemas.batch.Faults;
import dev.schemas.error.Misfit;
import dev.schemas.error.ValidationException;
import dev.schemas.text.TextParser;
import dev.schemas.type.Field;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import dev.schemas.vector.ConstantVector;
import dev.schemas.vector.Selections;
import dev.schemas.vector.Values;
import dev.schemas.vector.Vector;
import dev.schemas.vector.VectorBuilder;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes a column fit one field: converts it, fills or reports its nulls, and checks the constraints. */
public final class FieldBinder {
    private final Field field;
    private final Conversion conversion;
    private final boolean nullsMatter;
    private final Constraints constraints;
    private final @Nullable Vector literal;

    private FieldBinder(Field field, Conversion conversion, boolean nullsMatter) {
        this.field = field;
        this.conversion = conversion;
        this.nullsMatter = nullsMatter;
        this.constraints = Constraints.of(field);
        try {
            this.literal = field.trait(Trait.Default.class)
                    .map(given -> TextParser.literal(field, given.literal()))
                    .orElse(null);
        } catch (Misfit misfit) {
            throw new ValidationException("the default of " + field.label() + ": " + misfit.describe());
        }
    }

    /**
     * Returns the binder for a column of type {@code from}.
     *
     * @param place begins the message of an error: the source or step, and the column
     * @throws ValidationException if such a column cannot fill the field
     */
    public static FieldBinder of(Type from, boolean fromNullable, Field field, Leniency leniency, String place) {
        Conversion conversion = Conversions.between(from, field, leniency, place);
        if (fromNullable && field.isRequired() && leniency == Leniency.ASSIGN) {
            throw new ValidationException(
                    place + " may be null, but " + field.label() + " is required; filter on"
                            + " isNotNull(), call required() to make a null a bad row, or give the field a @Default or make it Optional");
        }
        return new FieldBinder(field, conversion, fromNullable && !field.nullable());
    }

    /** Returns the binder for a field that is not required and has no column. */
    public static FieldBinder absent(Field field) {
        if (field.trait(Trait.ComputedDefault.class)
                .filter(computed -> computed.values() == null)
                .isPresent()) {
            throw new ValidationException(field.label() + " has no column, and its default comes from a Java method,"
                    + " which a schema document cannot call; add the column, or read with the record's schema");
        }
        return new FieldBinder(field, Conversion.none(), false);
    }

    /** Tells whether every column of the stored type fits, so that no value needs to be looked at. */
    public boolean isSafe() {
        return conversion.isSafe()
                && constraints.isEmpty()
                && !(nullsMatter && literal == null)
                && !field.has(Trait.ComputedDefault.class);
    }

    /** Binds a column. Rows in {@code parentNulls} belong to a null struct, and stay null. */
    public Vector apply(Vector stored, boolean @Nullable [] parentNulls, Faults faults) {
        Vector values = conversion.apply(stored, faults);
        boolean[] nulls = nullsMatter ? values.nulls() : null;
        if (nulls != null) {
            values = fill(values, nulls, parentNulls, faults);
        }
        constraints.check(values, faults);
        return values;
    }

    /** Returns the field's default, or null, for each of {@code size} rows. */
    public Vector defaults(int size, Faults faults) {
        if (literal != null) {
            return new ConstantVector(size, literal);
        }
        Trait.ValueSupplier supplier = field.trait(Trait.ComputedDefault.class)
                .map(Trait.ComputedDefault::values)
                .orElse(null);
        if (supplier == null) {
            return ConstantVector.nulls(field.type(), size);
        }
        Vector values = EachValue.build(field.type(), size, null, faults, (row, out) -> {
            Object value = supplier.get();
            if (value == null && !field.nullable()) {
                throw new Misfit(null, "got null from its default method");
            }
            Values.append(field.type(), out, value);
        });
        constraints.check(values, faults);
        return values;
    }

    private Vector fill(Vector values, boolean[] nulls, boolean @Nullable [] parentNulls, Faults faults) {
        int size = values.size();
        if (!Selections.any(nulls, size)) {
            return values.withNulls(null);
        }
        int[] missing = Arrays.stream(Selections.where(nulls, true, size))
                .filter(row -> parentNulls == null || !parentNulls[row])
                .toArray();
        if (missing.length == 0) {
            return values;
        }
        Vector defaults = defaults(missing.length, faults.through(i -> missing[i]));
        int[] picks = Selections.range(0, size);
        for (int i = 0; i < missing.length; i++) {
            picks[missing[i]] = size + i;
            if (defaults.isNull(i)) {
                faults.report(missing[i], null, "has no value; give the field a @Default or make it Optional");
            }
        }
        return VectorBuilder.concat(field.type(), List.of(values, defaults)).gather(picks, size);
    }
}
