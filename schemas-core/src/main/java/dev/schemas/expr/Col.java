package dev.schemas.expr;

import dev.schemas.type.Scalar;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An expression whose type is known only when its step is added, so it offers every operation. An operand is another
 * expression or a plain value; a {@code String} is always a value.
 */
public final class Col extends Expr
        implements Condition, TextFunctions, MathFunctions, ColTimes, ListFunctions<Object>, Input<Object> {
    public Col(Node node) {
        super(node);
    }

    /** Gives the result the name and type of a field. */
    public Named as(Expr field) {
        return new Named(node(), field.node());
    }

    /** Is null if either side is, as in SQL; {@link #isNull} tests for null. */
    public BoolExpr eq(Object other) {
        return test(Op.EQ, other);
    }

    /** Is null if either side is, so a filter on it drops the rows in which this is null. */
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

    /** Divides as the typed expression would: integers give a double, and decimals are rounded half-even. */
    public Col dividedBy(Object other) {
        return new Col(call(Op.DIVIDED_BY, other));
    }

    /** Makes a row in which this is null a bad row, so that the result is never null. */
    public Col required() {
        return new Col(call(Op.REQUIRED));
    }

    /** Adds up the values of a group. */
    public Col sum() {
        return new Col(call(Op.SUM));
    }

    /** Averages the values of a group. */
    public Col mean() {
        return new Col(call(Op.MEAN));
    }

    /** Finds the least value of a group. */
    public Col min() {
        return new Col(call(Op.MIN));
    }

    /** Finds the greatest value of a group. */
    public Col max() {
        return new Col(call(Op.MAX));
    }

    /** Rounds to a number of decimal places, with halves going away from zero. */
    public Col round(int places) {
        return round(places, RoundingMode.HALF_UP);
    }

    public Col round(int places, RoundingMode mode) {
        return new Col(call(Op.ROUND, places, mode));
    }

    /** Converts to the nearest double. */
    public DoubleExpr toDouble() {
        return new DoubleExpr(call(Op.TO_DOUBLE));
    }

    /** Converts to a decimal. A value with more digits makes a bad row, so round first where that is meant. */
    public DecimalExpr toDecimal(int precision, int scale) {
        return new DecimalExpr(call(Op.TO_DECIMAL, precision, scale));
    }

    /** Finds the first value of a group that is not null. */
    public Col first() {
        return new Col(call(Op.FIRST));
    }

    /** Finds the last value of a group that is not null. */
    public Col last() {
        return new Col(call(Op.LAST));
    }

    /** Lists the values of a group that are not null, in the flow's order if it has one. */
    public ListExpr<Object> collect() {
        return new ListExpr<>(call(Op.COLLECT));
    }

    /** Makes the aggregates in this expression take only the rows for which a condition is true. */
    public Col where(Condition condition) {
        return new Col(call(Op.WHERE, condition));
    }

    /** Computes the aggregates and window functions in this expression for each row, over its window. */
    public Col over(Window window) {
        return new Col(call(Op.OVER, window));
    }

    /** Gives the value of an earlier row, or null. */
    public Col lag(int rows) {
        return new Col(call(Op.LAG, rows));
    }

    /** Gives the value of a later row, or null. */
    public Col lead(int rows) {
        return new Col(call(Op.LEAD, rows));
    }

    /** Replaces a null by the nearest earlier value. */
    public Col fillForward() {
        return new Col(call(Op.FILL_FORWARD));
    }

    /** Replaces a null by the nearest later value. */
    public Col fillBackward() {
        return new Col(call(Op.FILL_BACKWARD));
    }

    /** Replaces a null. */
    public Col orElse(Object value) {
        return new Col(call(Op.COALESCE, value));
    }

    /** Gives {@code value} where a condition is true, and this elsewhere. */
    public Col replaceIf(Condition condition, Object value) {
        return new Col(Node.call(Op.WHEN, condition, value, this));
    }

    /** Gives null where a condition is true, and this elsewhere. */
    public Col nullIf(Condition condition) {
        return new Col(Node.call(Op.WHEN, condition, null, this));
    }

    /** Finds the middle of a group's values, as a double. */
    public DoubleExpr median() {
        return new DoubleExpr(call(Op.MEDIAN));
    }

    /** Finds the value below which a fraction of a group's values lie, interpolating linearly between two. */
    public DoubleExpr quantile(double fraction) {
        return new DoubleExpr(call(Op.QUANTILE, fraction));
    }

    /** Finds the sample variance of a group, which is null for fewer than two values. */
    public DoubleExpr variance() {
        return new DoubleExpr(call(Op.VARIANCE));
    }

    /** Finds the sample standard deviation of a group, which is null for fewer than two values. */
    public DoubleExpr standardDeviation() {
        return new DoubleExpr(call(Op.STANDARD_DEVIATION));
    }

    /** Stands for one element, in {@code set} and inside {@code any}, {@code all} and {@code transform}. */
    public Col each() {
        return new Col(call(Op.EACH));
    }

    /** Tells whether a condition is true of some element. Paths through this list mean that element. */
    public BoolExpr any(Condition condition) {
        return test(Op.ANY, condition);
    }

    /** Tells whether a condition is true of every element. Paths through this list mean that element. */
    public BoolExpr all(Condition condition) {
        return test(Op.ALL, condition);
    }

    /** Lists the value of an expression for each element. Paths through this list mean that element. */
    public ListExpr<Object> transform(Expr value) {
        return new ListExpr<>(call(Op.TRANSFORM, value));
    }

    @Override
    public Class<Object> valueClass() {
        return Object.class;
    }

    /** Tells whether the value is one of these, which must not be null. */
    public BoolExpr in(Object... values) {
        return among(Arrays.asList(values));
    }

    public BoolExpr in(Collection<?> values) {
        return among(values);
    }

    /** Replaces each value that is a key of the map, and keeps the others. */
    public Col translate(Map<?, ?> map) {
        return new Col(translation(Op.TRANSLATE, map, this::operand, List.of(node())));
    }

    /** Replaces each value by what the map has for it, or else by an expression, a value or null. Null stays null. */
    public Col translate(Map<?, ?> map, @Nullable Object otherwise) {
        return new Col(translation(Op.TRANSLATE, map, Node::of, List.of(Node.of(otherwise))));
    }

    /** Replaces each value by what the map has for it. A value that is not a key makes a bad row. Null stays null. */
    public Col translateStrictly(Map<?, ?> map) {
        return new Col(translation(Op.TRANSLATE_STRICTLY, map, Node::of, List.of()));
    }

    /** Tells whether the value is from one to the other, both included. */
    public BoolExpr between(Object low, Object high) {
        return new BoolExpr(call(Op.BETWEEN, low, high));
    }

    /** Gives the nearer bound for a value outside them. Null stays null. */
    public Col clamp(Object low, Object high) {
        Node bounded = Node.call(Op.WHEN, lt(low), new Col(operand(low)), gt(high), new Col(operand(high)), this);
        return new Col(bounded);
    }

    public Col abs() {
        return new Col(call(Op.ABS));
    }

    public Col negate() {
        return new Col(call(Op.NEGATE));
    }

    /** Gives -1, 0 or 1. */
    public Col sign() {
        return new Col(call(Op.SIGN));
    }

    public Col floor() {
        return new Col(call(Op.ROUND, 0, RoundingMode.FLOOR));
    }

    public Col ceil() {
        return new Col(call(Op.ROUND, 0, RoundingMode.CEILING));
    }

    /** Gives what is left of a division, with the sign of this number, as {@code %} does. */
    public Col remainder(Object divisor) {
        return new Col(call(Op.REMAINDER, divisor));
    }

    /** Divides integers and drops the fraction, as {@code /} does. */
    public IntegerExpr quotient(Object divisor) {
        return new IntegerExpr(call(Op.QUOTIENT, divisor));
    }

    /** Converts to a long. A fraction makes a bad row, so round first where that is meant. */
    public IntegerExpr toLong() {
        return new IntegerExpr(call(Op.CAST, Scalar.INT64));
    }

    /** Spells a number, a boolean, a date or a time by a pattern. */
    public TextExpr format(String pattern) {
        return new TextExpr(call(Op.FORMAT, pattern));
    }

    /** Looks for a part in text, or for an element in a list. */
    public BoolExpr contains(Object value) {
        return new BoolExpr(call(Op.CONTAINS, value));
    }

    /** Gives the first position of a part in text, or of an element in a list; or -1. */
    public IntegerExpr indexOf(Object value) {
        return new IntegerExpr(call(Op.INDEX_OF, value));
    }

    /** Gives a list's element, a map's value or a nested record's field. */
    public Col get(Object key) {
        return new Col(call(Op.GET, key));
    }

    public BoolExpr containsKey(Object key) {
        return new BoolExpr(call(Op.CONTAINS_KEY, key));
    }

    public ListExpr<Object> keys() {
        return new ListExpr<>(call(Op.KEYS));
    }

    public ListExpr<Object> values() {
        return new ListExpr<>(call(Op.VALUES));
    }

    /** Lists records of {@code key} and {@code value}. */
    public ListExpr<Object> entries() {
        return new ListExpr<>(call(Op.ENTRIES));
    }

    /** Tells whether a union holds this case. */
    public BoolExpr isCase(Class<?> type) {
        return new BoolExpr(call(Op.IS_CASE, type.getSimpleName()));
    }

    /** Tells whether a union holds the case of this name. */
    public BoolExpr isCase(String name) {
        return new BoolExpr(call(Op.IS_CASE, name));
    }

    /** Gives the column name of the case that a union holds. */
    public TextExpr caseName() {
        return new TextExpr(call(Op.CASE_NAME));
    }
}
