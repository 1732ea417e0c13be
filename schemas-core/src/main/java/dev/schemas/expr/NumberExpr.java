package dev.schemas.expr;

import dev.schemas.type.Scalar;
import java.math.RoundingMode;

/** A number. Overflow, and dividing an integer or decimal by zero, make the row a bad row. */
public abstract non-sealed class NumberExpr<S extends NumberExpr<S>> extends OrderedExpr<Number, S>
        implements MathFunctions {
    NumberExpr(Node node) {
        super(node);
    }

    public Col plus(Col other) {
        return new Col(call(Op.PLUS, other));
    }

    public Col minus(Col other) {
        return new Col(call(Op.MINUS, other));
    }

    public Col times(Col other) {
        return new Col(call(Op.TIMES, other));
    }

    public Col dividedBy(Col other) {
        return new Col(call(Op.DIVIDED_BY, other));
    }

    /** Adds up the values of a group. */
    public final S sum() {
        return wrap(call(Op.SUM));
    }

    /** Rounds to a number of decimal places, with halves going away from zero. */
    public final S round(int places) {
        return round(places, RoundingMode.HALF_UP);
    }

    public final S round(int places, RoundingMode mode) {
        return wrap(call(Op.ROUND, places, mode));
    }

    /** Converts to the nearest double. */
    public final DoubleExpr toDouble() {
        return new DoubleExpr(call(Op.TO_DOUBLE));
    }

    /** Converts to a decimal. A value with more digits makes a bad row, so round first where that is meant. */
    public final DecimalExpr toDecimal(int precision, int scale) {
        return new DecimalExpr(call(Op.TO_DECIMAL, precision, scale));
    }

    /** Finds the middle of a group's values, as a double. */
    public final DoubleExpr median() {
        return new DoubleExpr(call(Op.MEDIAN));
    }

    /** Finds the value below which a fraction of a group's values lie, interpolating linearly between two. */
    public final DoubleExpr quantile(double fraction) {
        return new DoubleExpr(call(Op.QUANTILE, fraction));
    }

    /** Finds the sample variance of a group, which is null for fewer than two values. */
    public final DoubleExpr variance() {
        return new DoubleExpr(call(Op.VARIANCE));
    }

    /** Finds the sample standard deviation of a group, which is null for fewer than two values. */
    public final DoubleExpr standardDeviation() {
        return new DoubleExpr(call(Op.STANDARD_DEVIATION));
    }

    public final S abs() {
        return wrap(call(Op.ABS));
    }

    public final S negate() {
        return wrap(call(Op.NEGATE));
    }

    /** Gives -1, 0 or 1. */
    public final S sign() {
        return wrap(call(Op.SIGN));
    }

    public final S floor() {
        return wrap(call(Op.ROUND, 0, RoundingMode.FLOOR));
    }

    public final S ceil() {
        return wrap(call(Op.ROUND, 0, RoundingMode.CEILING));
    }

    /** Gives what is left of a division, with the sign of this number, as {@code %} does. */
    public final S remainder(long divisor) {
        return wrap(call(Op.REMAINDER, divisor));
    }

    public final Col remainder(Col divisor) {
        return new Col(call(Op.REMAINDER, divisor));
    }

    /** Converts to a long. A fraction makes a bad row, so round first where that is meant. */
    public final IntegerExpr toLong() {
        return new IntegerExpr(call(Op.CAST, Scalar.INT64));
    }

    /** Spells the number by a {@link java.text.DecimalFormat} pattern, as {@code @Format} does. */
    public final TextExpr format(String pattern) {
        return new TextExpr(call(Op.FORMAT, pattern));
    }
}
