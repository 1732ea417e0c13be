package dev.schemas.expr;

import java.math.BigDecimal;
import java.time.temporal.TemporalUnit;

/** A byte, short, int or long. Arithmetic is in long, and division gives a double. */
public final class IntegerExpr extends NumberExpr<IntegerExpr> implements Input<Long> {
    public IntegerExpr(Node node) {
        super(node);
    }

    @Override
    IntegerExpr wrap(Node node) {
        return new IntegerExpr(node);
    }

    public IntegerExpr plus(long value) {
        return new IntegerExpr(call(Op.PLUS, value));
    }

    public IntegerExpr plus(IntegerExpr other) {
        return new IntegerExpr(call(Op.PLUS, other));
    }

    public DecimalExpr plus(BigDecimal value) {
        return new DecimalExpr(call(Op.PLUS, value));
    }

    public DecimalExpr plus(DecimalExpr other) {
        return new DecimalExpr(call(Op.PLUS, other));
    }

    public DoubleExpr plus(double value) {
        return new DoubleExpr(call(Op.PLUS, value));
    }

    public DoubleExpr plus(DoubleExpr other) {
        return new DoubleExpr(call(Op.PLUS, other));
    }

    public IntegerExpr minus(long value) {
        return new IntegerExpr(call(Op.MINUS, value));
    }

    public IntegerExpr minus(IntegerExpr other) {
        return new IntegerExpr(call(Op.MINUS, other));
    }

    public DecimalExpr minus(BigDecimal value) {
        return new DecimalExpr(call(Op.MINUS, value));
    }

    public DecimalExpr minus(DecimalExpr other) {
        return new DecimalExpr(call(Op.MINUS, other));
    }

    public DoubleExpr minus(double value) {
        return new DoubleExpr(call(Op.MINUS, value));
    }

    public DoubleExpr minus(DoubleExpr other) {
        return new DoubleExpr(call(Op.MINUS, other));
    }

    public IntegerExpr times(long value) {
        return new IntegerExpr(call(Op.TIMES, value));
    }

    public IntegerExpr times(IntegerExpr other) {
        return new IntegerExpr(call(Op.TIMES, other));
    }

    public DecimalExpr times(BigDecimal value) {
        return new DecimalExpr(call(Op.TIMES, value));
    }

    public DecimalExpr times(DecimalExpr other) {
        return new DecimalExpr(call(Op.TIMES, other));
    }

    public DoubleExpr times(double value) {
        return new DoubleExpr(call(Op.TIMES, value));
    }

    public DoubleExpr times(DoubleExpr other) {
        return new DoubleExpr(call(Op.TIMES, other));
    }

    /** Gives a double; {@link #quotient} gives a whole number. */
    public DoubleExpr dividedBy(long value) {
        return new DoubleExpr(call(Op.DIVIDED_BY, value));
    }

    public DoubleExpr dividedBy(IntegerExpr other) {
        return new DoubleExpr(call(Op.DIVIDED_BY, other));
    }

    public DecimalExpr dividedBy(BigDecimal value) {
        return new DecimalExpr(call(Op.DIVIDED_BY, value));
    }

    public DecimalExpr dividedBy(DecimalExpr other) {
        return new DecimalExpr(call(Op.DIVIDED_BY, other));
    }

    public DoubleExpr dividedBy(double value) {
        return new DoubleExpr(call(Op.DIVIDED_BY, value));
    }

    public DoubleExpr dividedBy(DoubleExpr other) {
        return new DoubleExpr(call(Op.DIVIDED_BY, other));
    }

    /** Averages the values of a group. */
    public DoubleExpr mean() {
        return new DoubleExpr(call(Op.MEAN));
    }

    @Override
    public Class<Long> valueClass() {
        return Long.class;
    }

    public IntegerExpr remainder(IntegerExpr divisor) {
        return new IntegerExpr(call(Op.REMAINDER, divisor));
    }

    /** Divides integers and drops the fraction, as {@code /} does. */
    public IntegerExpr quotient(long divisor) {
        return new IntegerExpr(call(Op.QUOTIENT, divisor));
    }

    public IntegerExpr quotient(Expr divisor) {
        return new IntegerExpr(call(Op.QUOTIENT, divisor));
    }

    /** Takes an integer as units since 1970. */
    public InstantExpr epochToInstant(TemporalUnit unit) {
        return new InstantExpr(call(Op.EPOCH_TO_INSTANT, unit));
    }

    /** Takes an integer as a number of units. */
    public DurationExpr toDuration(TemporalUnit unit) {
        return new DurationExpr(call(Op.TO_DURATION, unit));
    }
}
