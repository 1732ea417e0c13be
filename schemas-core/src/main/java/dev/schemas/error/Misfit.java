package dev.schemas.error;

import org.jspecify.annotations.Nullable;

/**
 * Signals, inside the library, that one value does not fit its type. Whoever knows the row catches it and reports a
 * bad row. Its message reads on from the value: {@code has more than 2 decimal places}.
 */
public final class Misfit extends RuntimeException {
    private final @Nullable String value;
    private final String rule;

    public Misfit(@Nullable Object value, String rule) {
        super(rule, null, false, false);
        this.value = value == null ? null : value.toString();
        this.rule = rule;
    }

    /** Returns the value as text, or null if there is none to show. */
    public @Nullable String value() {
        return value;
    }

    /** Returns what is wrong, without the value. */
    public String rule() {
        return rule;
    }

    /** Returns the value and the rule as one phrase. */
    public String describe() {
        return value == null ? rule : Messages.quote(value) + " " + rule;
    }
}
