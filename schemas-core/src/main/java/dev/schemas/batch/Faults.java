package dev.schemas.batch;

import static java.util.Objects.requireNonNull;

import dev.schemas.error.BadRow;
import dev.schemas.error.Messages;
import dev.schemas.error.Misfit;
import dev.schemas.type.Field;
import dev.schemas.type.Trait;
import dev.schemas.vector.Selections;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Where a loop over a column reports the values that are wrong. The loop leaves null or any valid value in their place
 * and goes on; the rows are dropped afterwards.
 */
@FunctionalInterface
public interface Faults {
    /** Raises the first fault as a {@link Misfit}, for single values such as defaults and literals. */
    Faults THROW = (row, column, value, rule, cause) -> {
        throw new Misfit(value, rule);
    };

    /** Reports a fault; the parameters after {@code row} are those of {@link BadRow}. */
    void report(int row, @Nullable String column, @Nullable String value, String rule, @Nullable Throwable cause);

    /** Reports a value. The rule never repeats it, but reads on from it: {@code is not a whole number}. */
    default void report(int row, @Nullable String value, String rule) {
        report(row, null, value, rule, null);
    }

    default void report(int row, Misfit misfit) {
        report(row, misfit.value(), misfit.rule());
    }

    /** Returns the faults of one field, which are reported under its column name and with its declared type. */
    default Faults in(Field field) {
        return in(field.column(), field);
    }

    /** Returns the faults of one field that its source calls {@code column}. */
    default Faults in(String column, Field field) {
        return (row, inner, value, rule, cause) -> {
            if (field.has(Trait.Sensitive.class)) {
                // What a user's code threw may quote the value too.
                String thrown = cause == null ? null : cause.getMessage();
                String told = thrown == null || thrown.isEmpty()
                        ? rule
                        : rule.replace(thrown, Messages.withheld(requireNonNull(cause)));
                String label = " (" + field.label() + " is " + field.type() + ")";
                report(row, column, value == null ? null : Messages.HIDDEN, inner == null ? told + label : told, null);
            } else if (inner != null) {
                report(row, column + "." + inner, value, rule, cause);
            } else {
                report(row, column, value, rule + " (" + field.label() + " is " + field.type() + ")", cause);
            }
        };
    }

    /** Returns the faults of the elements of {@code size} lists or maps, each reported at the row that holds it. */
    default Faults inElements(int[] offsets, int size) {
        return through(element -> Selections.rowOfElement(offsets, size, element));
    }

    /** Returns the faults of rows that have another index here. */
    default Faults through(IntUnaryOperator toRow) {
        return (row, column, value, rule, cause) -> report(toRow.applyAsInt(row), column, value, rule, cause);
    }
}
