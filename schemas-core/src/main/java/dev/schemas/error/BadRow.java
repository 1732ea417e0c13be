package dev.schemas.error;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A row that broke a rule.
 *
 * @param column the path of the column at fault, or null if the whole row is
 * @param value the value at fault as text, or null if there is none to show
 * @param rule what is wrong and what to do; it reads on from the value: {@code is not a whole number}
 * @param cause what a user's code threw, if that is the fault
 * @param raw the whole row, for the reject file
 */
public record BadRow(
        Origin origin,
        @Nullable String column,
        @Nullable String value,
        String rule,
        @Nullable Throwable cause,
        @Nullable RawRow raw)
        implements Serializable {

    /** Returns the same fault at another origin. */
    public BadRow at(Origin origin) {
        return new BadRow(origin, column, value, rule, cause, raw);
    }

    public BadRow withRaw(@Nullable RawRow raw) {
        return new BadRow(origin, column, value, rule, cause, raw);
    }

    /** Returns the origin, column, value and rule as one line, without the raw row. */
    public String message() {
        return origin + ": "
                + (column == null ? "" : "column " + Messages.quote(column) + ": ")
                + (value == null ? "" : Messages.quote(value) + " ")
                + rule;
    }

    @Override
    public String toString() {
        return message();
    }
}
