package dev.schemas.expr;

import java.math.RoundingMode;

/**
 * An expression whose type is known only when its step is added, so it offers every operation. An operand is another
 * expression or a plain value; a {@code String} is always a value.
 */
public final class Col extends Expr implements Condition {
    public Col(Node node) {
        super(node);
    }

    /** Gives the result the name and type of a field. */
    public Named as(Expr field) {
        return new Named(node(), field.node());
    }

    public BoolExpr eq(Object other) {
        return test(Op.EQ, other);
    }

    public BoolExpr ne(Object other) {
        return test(Op.NE, other);
    }

    public BoolExpr lt(Object other) {
        return test(Op.LT, other);
    }

    public BoolExpr le(Object other) {
        return test(Op.LE, other);
    }

    public BoolExpr gt(Object other) {
        return test(Op.GT, other);
    }

    public BoolExpr ge(Object other) {
        return test(Op.GE, other);
    }

    public Col plus(Object other) {
        return new Col(call(Op.PLUS, other));
    }

    public Col minus(Object other) {
        return new Col(call(Op.MINUS, other));
    }

    public Col times(Object other) {
        return new Col(call(Op.TIMES, other));
    }

    public Col dividedBy(Object other) {
        return new Col(call(Op.DIVIDED_BY, other));
    }

    public Col required() {
        return new Col(call(Op.REQUIRED));
    }

    public Col sum() {
        return new Col(call(Op.SUM));
    }

    public Col mean() {
        return new Col(call(Op.MEAN));
    }

    public Col min() {
        return new Col(call(Op.MIN));
    }

    public Col max() {
        return new Col(call(Op.MAX));
    }

    public Col round(int places) {
        return round(places, RoundingMode.HALF_UP);
    }

    public Col round(int places, RoundingMode mode) {
        return new Col(call(Op.ROUND, places, mode));
    }

    public DoubleExpr toDouble() {
        return new DoubleExpr(call(Op.TO_DOUBLE));
    }

    public DecimalExpr toDecimal(int precision, int scale) {
        return new DecimalExpr(call(Op.TO_DECIMAL, precision, scale));
    }

    public Col first() {
        return new Col(call(Op.FIRST));
    }

    public Col last() {
        return new Col(call(Op.LAST));
    }

    public ListExpr<Object> collect() {
        return new ListExpr<>(call(Op.COLLECT));
    }

    public Col where(Condition condition) {
        return new Col(call(Op.WHERE, condition));
    }

    public Col over(Window window) {
        return new Col(call(Op.OVER, window));
    }

    public Col lag(int rows) {
        return new Col(call(Op.LAG, rows));
    }

    public Col lead(int rows) {
        return new Col(call(Op.LEAD, rows));
    }

    public Col fillForward() {
        return new Col(call(Op.FILL_FORWARD));
    }

    public Col fillBackward() {
        return new Col(call(Op.FILL_BACKWARD));
    }

    public Col orElse(Object value) {
        return new Col(call(Op.COALESCE, value));
    }

    public Col replaceIf(Condition condition, Object value) {
        return new Col(Node.call(Op.WHEN, condition, value, this));
    }

    public Col nullIf(Condition condition) {
        return new Col(Node.call(Op.WHEN, condition, null, this));
    }

    public DoubleExpr median() {
        return new DoubleExpr(call(Op.MEDIAN));
    }

    public DoubleExpr quantile(double fraction) {
        return new DoubleExpr(call(Op.QUANTILE, fraction));
    }

    public DoubleExpr variance() {
        return new DoubleExpr(call(Op.VARIANCE));
    }

    public DoubleExpr standardDeviation() {
        return new DoubleExpr(call(Op.STANDARD_DEVIATION));
    }

    public Col each() {
        return new Col(call(Op.EACH));
    }

    public BoolExpr any(Condition condition) {
        return test(Op.ANY, condition);
    }

    public BoolExpr all(Condition condition) {
        return test(Op.ALL, condition);
    }

    public ListExpr<Object> transform(Expr value) {
        return new ListExpr<>(call(Op.TRANSFORM, value));
    }
}
