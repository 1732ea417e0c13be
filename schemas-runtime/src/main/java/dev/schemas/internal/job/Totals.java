package dev.schemas.internal.job;

import dev.schemas.internal.engine.StepCounts;
import java.io.Serializable;

/** The rows that one step has given, rejected and left unmatched so far. */
public record Totals(long out, long rejected, long unmatchedLeft, long unmatchedRight) implements Serializable {
    public static final Totals NONE = new Totals(0, 0, 0, 0);

    public static Totals of(StepCounts counts) {
        return new Totals(
                counts.rowsOut(),
                counts.rowsRejected(),
                counts.unmatchedLeft().sum(),
                counts.unmatchedRight().sum());
    }

    public Totals plus(Totals other) {
        return new Totals(
                out + other.out,
                rejected + other.rejected,
                unmatchedLeft + other.unmatchedLeft,
                unmatchedRight + other.unmatchedRight);
    }
}
