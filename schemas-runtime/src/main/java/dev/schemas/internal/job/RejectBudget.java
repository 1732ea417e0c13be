package dev.schemas.internal.job;

import java.math.BigDecimal;

/** How many rows of a source may be rejected: {@code count}, or {@code ratio} of them if that is more. */
public record RejectBudget(long count, double ratio) {
    public static final RejectBudget DEFAULT = new RejectBudget(10, 0.01);

    /** Returns how many rejects a job can bear whatever it goes on to read. */
    public long most() {
        return ratio == 0 ? count : Long.MAX_VALUE;
    }

    long allowed(long rowsRead) {
        // As doubles, 0.29 of 100 is less than 29.
        return Math.max(
                count,
                BigDecimal.valueOf(ratio).multiply(BigDecimal.valueOf(rowsRead)).longValue());
    }
}
