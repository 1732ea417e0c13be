package dev.schemas.expr;

import java.time.Duration;
import java.time.temporal.TemporalUnit;

/** A length of time. */
public final class DurationExpr extends OrderedExpr<Duration, DurationExpr> implements Input<Duration> {
    public DurationExpr(Node node) {
        super(node);
    }

    @Override
    DurationExpr wrap(Node node) {
        return new DurationExpr(node);
    }

    @Override
    public Class<Duration> valueClass() {
        return Duration.class;
    }

    public DurationExpr plus(Duration other) {
        return new DurationExpr(call(Op.PLUS, other));
    }

    public DurationExpr plus(DurationExpr other) {
        return new DurationExpr(call(Op.PLUS, other));
    }

    public DurationExpr minus(Duration other) {
        return new DurationExpr(call(Op.MINUS, other));
    }

    public DurationExpr minus(DurationExpr other) {
        return new DurationExpr(call(Op.MINUS, other));
    }

    public DurationExpr times(long number) {
        return new DurationExpr(call(Op.TIMES, number));
    }

    public DurationExpr times(IntegerExpr number) {
        return new DurationExpr(call(Op.TIMES, number));
    }

    public DurationExpr dividedBy(long number) {
        return new DurationExpr(call(Op.DIVIDED_BY, number));
    }

    public DurationExpr dividedBy(IntegerExpr number) {
        return new DurationExpr(call(Op.DIVIDED_BY, number));
    }

    public DurationExpr abs() {
        return new DurationExpr(call(Op.ABS));
    }

    public DurationExpr negate() {
        return new DurationExpr(call(Op.NEGATE));
    }

    /** Drops what is less than a whole unit. */
    public DurationExpr truncatedTo(TemporalUnit unit) {
        return new DurationExpr(call(Op.TRUNCATED_TO, unit));
    }

    /** Counts the whole units in a duration. */
    public IntegerExpr toWhole(TemporalUnit unit) {
        return new IntegerExpr(call(Op.TO_WHOLE, unit));
    }
}
