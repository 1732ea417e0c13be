package dev.schemas.internal.engine;

import dev.schemas.error.BadRow;
import dev.schemas.error.RawRow;
import java.util.concurrent.atomic.AtomicBoolean;

/** A bad row on its way to the end of its pipe, where it counts unless a limit was reached before it. */
public final class Rejected {
    private final int ordinal;
    private final BadRow row;
    private final StepCounts step;
    private final AtomicBoolean counted = new AtomicBoolean();

    Rejected(int ordinal, BadRow row, StepCounts step) {
        this.ordinal = ordinal;
        this.row = row;
        this.step = step;
    }

    public int ordinal() {
        return ordinal;
    }

    public BadRow row() {
        return row;
    }

    /** Returns about how many bytes of heap it holds. */
    public long bytes() {
        RawRow raw = row.raw();
        return 512L + (raw == null ? 0 : raw.text().length());
    }

    public String step() {
        return step.step();
    }

    /** Counts the row against its step. Returns false if another consumer of that step already has. */
    public boolean count() {
        boolean first = !counted.getAndSet(true);
        if (first) {
            step.rejected.increment();
        }
        return first;
    }
}
