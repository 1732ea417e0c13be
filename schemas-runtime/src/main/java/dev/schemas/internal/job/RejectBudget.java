package dev.schemas.internal.job;

/** How many rows of a source may be rejected: {@code count}, or {@code ratio} of them if that is more. */
public record RejectBudget(long count, double ratio) {
    public static final RejectBudget DEFAULT = new RejectBudget(10, 0.01);

    long allowed(long rowsRead) {
        return Math.max(count, (long) (ratio * (double) rowsRead));
    }
}
