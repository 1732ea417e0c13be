package dev.schemas.record;

import dev.schemas.batch.Faults;
import org.jspecify.annotations.Nullable;

/** Passes faults on, and remembers their rows, together with those that were absent from the start. */
final class Skips implements Faults {
    private final int size;
    private final boolean @Nullable [] absent;
    private final Faults faults;
    private boolean @Nullable [] failed;

    Skips(int size, boolean @Nullable [] absent, Faults faults) {
        this.size = size;
        this.absent = absent;
        this.faults = faults;
    }

    boolean has(int row) {
        return (absent != null && absent[row]) || (failed != null && failed[row]);
    }

    @Override
    public void report(
            int row, @Nullable String column, @Nullable String value, String rule, @Nullable Throwable cause) {
        if (!has(row)) {
            failed = Mapping.mark(failed, row, size);
            faults.report(row, column, value, rule, cause);
        }
    }
}
