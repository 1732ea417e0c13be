package dev.schemas.internal.engine;

import dev.schemas.error.BadRow;
import java.util.concurrent.atomic.LongAdder;

/** The rows that one step gave, rejected and left unmatched. Safe on any thread. */
public final class StepCounts {
    private final String step;
    final LongAdder out = new LongAdder();
    final LongAdder rejected = new LongAdder();
    private final LongAdder unmatchedLeft = new LongAdder();
    private final LongAdder unmatchedRight = new LongAdder();

    public StepCounts(String step) {
        this.step = step;
    }

    public String step() {
        return step;
    }

    public long rowsOut() {
        return out.sum();
    }

    public long rowsRejected() {
        return rejected.sum();
    }

    public LongAdder unmatchedLeft() {
        return unmatchedLeft;
    }

    public LongAdder unmatchedRight() {
        return unmatchedRight;
    }

    /** Returns a row that this step has rejected outside any pipe, as a sink does. */
    public Rejected reject(BadRow row) {
        return new Rejected(0, row, this);
    }
}
