package dev.schemas.expr;

/** A float or double. Arithmetic is in double and follows IEEE 754. */
public final class DoubleExpr extends NumberExpr<DoubleExpr> implements Input<Double> {
    public DoubleExpr(Node node) {
        super(node);
    }

    @Override
    DoubleExpr wrap(Node node) {
        return new DoubleExpr(node);
    }

    public DoubleExpr plus(double value) {
        return new DoubleExpr(call(Op.PLUS, value));
    }

    public DoubleExpr plus(IntegerExpr other) {
        return new DoubleExpr(call(Op.PLUS, other));
    }

    public DoubleExpr plus(DoubleExpr other) {
        return new DoubleExpr(call(Op.PLUS, other));
    }

    public DoubleExpr minus(double value) {
        return new DoubleExpr(call(Op.MINUS, value));
    }

    public DoubleExpr minus(IntegerExpr other) {
        return new DoubleExpr(call(Op.MINUS, other));
    }

    public DoubleExpr minus(DoubleExpr other) {
        return new DoubleExpr(call(Op.MINUS, other));
    }

    public DoubleExpr times(double value) {
        return new DoubleExpr(call(Op.TIMES, value));
    }

    public DoubleExpr times(IntegerExpr other) {
        return new DoubleExpr(call(Op.TIMES, other));
    }

    public DoubleExpr times(DoubleExpr other) {
        return new DoubleExpr(call(Op.TIMES, other));
    }

    public DoubleExpr dividedBy(double value) {
        return new DoubleExpr(call(Op.DIVIDED_BY, value));
    }

    public DoubleExpr dividedBy(IntegerExpr other) {
        return new DoubleExpr(call(Op.DIVIDED_BY, other));
    }

    public DoubleExpr dividedBy(DoubleExpr other) {
        return new DoubleExpr(call(Op.DIVIDED_BY, other));
    }

    /** Averages the values of a group. */
    public DoubleExpr mean() {
        return new DoubleExpr(call(Op.MEAN));
    }

    @Override
    public Class<Double> valueClass() {
        return Double.class;
    }

    public DoubleExpr remainder(double divisor) {
        return new DoubleExpr(call(Op.REMAINDER, divisor));
    }

    public DoubleExpr remainder(IntegerExpr divisor) {
        return new DoubleExpr(call(Op.REMAINDER, divisor));
    }

    public DoubleExpr remainder(DoubleExpr divisor) {
        return new DoubleExpr(call(Op.REMAINDER, divisor));
    }
}
