package dev.schemas.expr;

import java.math.BigDecimal;

/** An exact decimal. Sums and products keep every digit, up to 38; quotients and means are rounded half-even to at least six places. */
public final class DecimalExpr extends NumberExpr<DecimalExpr> implements Input<BigDecimal> {
    public DecimalExpr(Node node) {
        super(node);
    }

    @Override
    DecimalExpr wrap(Node node) {
        return new DecimalExpr(node);
    }

    public DecimalExpr plus(long value) {
        return new DecimalExpr(call(Op.PLUS, value));
    }

    public DecimalExpr plus(IntegerExpr other) {
        return new DecimalExpr(call(Op.PLUS, other));
    }

    public DecimalExpr plus(BigDecimal value) {
        return new DecimalExpr(call(Op.PLUS, value));
    }

    public DecimalExpr plus(DecimalExpr other) {
        return new DecimalExpr(call(Op.PLUS, other));
    }

    public DecimalExpr minus(long value) {
        return new DecimalExpr(call(Op.MINUS, value));
    }

    public DecimalExpr minus(IntegerExpr other) {
        return new DecimalExpr(call(Op.MINUS, other));
    }

    public DecimalExpr minus(BigDecimal value) {
        return new DecimalExpr(call(Op.MINUS, value));
    }

    public DecimalExpr minus(DecimalExpr other) {
        return new DecimalExpr(call(Op.MINUS, other));
    }

    public DecimalExpr times(long value) {
        return new DecimalExpr(call(Op.TIMES, value));
    }

    public DecimalExpr times(IntegerExpr other) {
        return new DecimalExpr(call(Op.TIMES, other));
    }

    public DecimalExpr times(BigDecimal value) {
        return new DecimalExpr(call(Op.TIMES, value));
    }

    public DecimalExpr times(DecimalExpr other) {
        return new DecimalExpr(call(Op.TIMES, other));
    }

    public DecimalExpr dividedBy(long value) {
        return new DecimalExpr(call(Op.DIVIDED_BY, value));
    }

    public DecimalExpr dividedBy(IntegerExpr other) {
        return new DecimalExpr(call(Op.DIVIDED_BY, other));
    }

    public DecimalExpr dividedBy(BigDecimal value) {
        return new DecimalExpr(call(Op.DIVIDED_BY, value));
    }

    public DecimalExpr dividedBy(DecimalExpr other) {
        return new DecimalExpr(call(Op.DIVIDED_BY, other));
    }

    /** Averages the values of a group. */
    public DecimalExpr mean() {
        return new DecimalExpr(call(Op.MEAN));
    }

    @Override
    public Class<BigDecimal> valueClass() {
        return BigDecimal.class;
    }

    public DecimalExpr remainder(BigDecimal divisor) {
        return new DecimalExpr(call(Op.REMAINDER, divisor));
    }

    public DecimalExpr remainder(IntegerExpr divisor) {
        return new DecimalExpr(call(Op.REMAINDER, divisor));
    }

    public DecimalExpr remainder(DecimalExpr divisor) {
        return new DecimalExpr(call(Op.REMAINDER, divisor));
    }
}
