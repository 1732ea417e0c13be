package dev.schemas.internal.function;

import dev.schemas.batch.EachValue;
import dev.schemas.error.Misfit;
import dev.schemas.expr.Op;
import dev.schemas.internal.term.Arguments;
import dev.schemas.internal.term.Coercion;
import dev.schemas.internal.term.Literals;
import dev.schemas.internal.term.Term;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Layout;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import dev.schemas.vector.ConstantVector;
import dev.schemas.vector.Decimals;
import dev.schemas.vector.DoubleVector;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Vector;
import dev.schemas.vector.WideDecimalVector;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** Addition, subtraction, multiplication and division. Integers and decimals are exact or make a bad row. */
public final class Arithmetic {
    private static final int LEAST_QUOTIENT_SCALE = 6;
    private static final int MOST_LONG_DIGITS = 18;

    private Arithmetic() {}

    public static Term apply(Op op, Term a, Term b) {
        // Beside a float a literal stays the double that was written, since the arithmetic is in double.
        Term left = number(
                op,
                Literals.adapt(
                        a, b.type().isFloating() ? Scalar.FLOAT64 : b.type().isNumeric() ? b.type() : a.type()));
        Term right = number(op, Literals.adapt(b, left.type().isFloating() ? Scalar.FLOAT64 : left.type()));
        if (left.type().isFloating() || right.type().isFloating()) {
            return Term.total(
                    op,
                    Scalar.FLOAT64,
                    Coercion.unify(List.of(left, right)).stream()
                            .map(term -> Coercion.cast(term, Scalar.FLOAT64))
                            .toList(),
                    in -> doubles(op, in));
        }
        if (left.type() instanceof DecimalType || right.type() instanceof DecimalType) {
            return decimals(op, left, right);
        }
        return op == Op.DIVIDED_BY
                ? Term.partial(op, Scalar.FLOAT64, List.of(left, right), Arithmetic::quotients)
                : Term.partial(op, Scalar.INT64, List.of(left, right), in -> longs(op, in));
    }

    private static Term number(Op op, Term term) {
        return Coercion.require(term, Type::isNumeric, op, "a number");
    }

    private static Vector doubles(Op op, Arguments in) {
        double[] a = in.get(0).asDoubles().values();
        double[] b = in.get(1).asDoubles().values();
        double[] out = new double[in.size()];
        for (int row = 0; row < out.length; row++) {
            out[row] = op == Op.PLUS
                    ? a[row] + b[row]
                    : op == Op.MINUS ? a[row] - b[row] : op == Op.TIMES ? a[row] * b[row] : a[row] / b[row];
        }
        return new DoubleVector(out.length, out, in.nulls());
    }

    private static long exact(Op op, long a, long b) {
        return op == Op.PLUS
                ? Math.addExact(a, b)
                : op == Op.MINUS ? Math.subtractExact(a, b) : Math.multiplyExact(a, b);
    }

    private static Vector longs(Op op, Arguments in) {
        long[] a = in.get(0).asLongs().values();
        long[] b = in.get(1).asLongs().values();
        boolean[] nulls = in.nulls();
        long[] out = new long[in.size()];
        for (int row = 0; row < out.length; row++) {
            try {
                out[row] = nulls != null && nulls[row] ? 0 : exact(op, a[row], b[row]);
            } catch (ArithmeticException overflow) {
                in.faults().report(row, null, "the result overflows a long; convert an operand with toDecimal(38, 0)");
            }
        }
        return new LongVector(out.length, out, nulls);
    }

    private static Vector quotients(Arguments in) {
        long[] a = in.get(0).asLongs().values();
        long[] b = in.get(1).asLongs().values();
        boolean[] nulls = in.nulls();
        double[] out = new double[in.size()];
        for (int row = 0; row < out.length; row++) {
            out[row] = (double) a[row] / (double) b[row];
            if (b[row] == 0 && (nulls == null || !nulls[row])) {
                in.faults().report(row, divisionByZero());
            }
        }
        return new DoubleVector(out.length, out, nulls);
    }

    static Misfit divisionByZero() {
        return new Misfit(null, "division by zero; filter such rows, or make the divisor null with nullIf");
    }

    private static Term decimals(Op op, Term left, Term right) {
        DecimalType a = digitsOf(left);
        DecimalType b = digitsOf(right);
        int scale = op == Op.TIMES
                ? a.scale() + b.scale()
                : Math.max(Math.max(a.scale(), b.scale()), op == Op.DIVIDED_BY ? LEAST_QUOTIENT_SCALE : 0);
        int wholeA = a.precision() - a.scale();
        int wholeB = b.precision() - b.scale();
        int whole = op == Op.TIMES
                ? wholeA + wholeB
                : op == Op.DIVIDED_BY ? wholeA + b.scale() : Math.max(wholeA, wholeB) + 1;
        DecimalType result = Coercion.decimal(whole + scale, scale);
        boolean narrow = op != Op.DIVIDED_BY && (op == Op.TIMES || Math.abs(a.scale() - b.scale()) <= MOST_LONG_DIGITS);
        return Term.partial(
                op,
                result,
                List.of(left, right),
                in -> narrow && fitsLongs(in.get(0)) && fitsLongs(in.get(1))
                        ? narrowDecimals(op, a, b, result, in)
                        : anyDecimals(op, a, b, result, in));
    }

    /** Takes an integer literal for no more digits than it has. */
    private static DecimalType digitsOf(Term term) {
        return term instanceof Term.Constant constant
                        && term.type().isInteger()
                        && constant.value() instanceof Number number
                ? new DecimalType(BigDecimal.valueOf(number.longValue()).precision(), 0)
                : DecimalType.holding(term.type());
    }

    private static boolean fitsLongs(Vector values) {
        Vector stored = ConstantVector.unrepeated(values);
        return !(stored instanceof WideDecimalVector wide) || wide.fitsLongs();
    }

    private static long[] unscaled(Vector values) {
        Vector flat = ConstantVector.unrepeated(values);
        return flat instanceof WideDecimalVector wide
                ? wide.low()
                : flat.asLongs().values();
    }

    /** Computes in 128 bits. Any sum or product of two such operands has at most 38 digits. */
    private static Vector narrowDecimals(
            Op op, DecimalType typeA, DecimalType typeB, DecimalType result, Arguments in) {
        long[] a = unscaled(in.get(0));
        long[] b = unscaled(in.get(1));
        // A constant has one value, at index zero.
        int maskA = in.get(0) instanceof ConstantVector ? 0 : -1;
        int maskB = in.get(1) instanceof ConstantVector ? 0 : -1;
        long[] low = new long[in.size()];
        long factorA = op == Op.TIMES ? 1 : Decimals.powerOfTen(result.scale() - typeA.scale());
        long factorB =
                op == Op.TIMES ? 1 : Decimals.powerOfTen(result.scale() - typeB.scale()) * (op == Op.MINUS ? -1 : 1);
        if (result.layout() == Layout.LONG) {
            for (int row = 0; row < low.length; row++) {
                low[row] = op == Op.TIMES
                        ? a[row & maskA] * b[row & maskB]
                        : a[row & maskA] * factorA + b[row & maskB] * factorB;
            }
            return new LongVector(low.length, low, in.nulls());
        }
        long[] high = new long[in.size()];
        if (op == Op.TIMES) {
            for (int row = 0; row < low.length; row++) {
                high[row] = Math.multiplyHigh(a[row & maskA], b[row & maskB]);
                low[row] = a[row & maskA] * b[row & maskB];
            }
        } else {
            for (int row = 0; row < low.length; row++) {
                long first = a[row & maskA] * factorA;
                low[row] = first + b[row & maskB] * factorB;
                high[row] = Math.multiplyHigh(a[row & maskA], factorA)
                        + Math.multiplyHigh(b[row & maskB], factorB)
                        + (Long.compareUnsigned(low[row], first) < 0 ? 1 : 0);
            }
        }
        return new WideDecimalVector(low.length, high, low, in.nulls());
    }

    private static Vector anyDecimals(Op op, DecimalType typeA, DecimalType typeB, DecimalType result, Arguments in) {
        Vector left = in.get(0).flat();
        Vector right = in.get(1).flat();
        return EachValue.build(result, in.size(), in.nulls(), in.faults(), (row, out) -> {
            BigDecimal a = Decimals.get(typeA, left, row);
            BigDecimal b = Decimals.get(typeB, right, row);
            if (op == Op.DIVIDED_BY && b.signum() == 0) {
                throw divisionByZero();
            }
            Decimals.append(
                    result,
                    out,
                    switch (op) {
                        case PLUS -> a.add(b);
                        case MINUS -> a.subtract(b);
                        case TIMES -> a.multiply(b);
                        default -> a.divide(b, result.scale(), RoundingMode.HALF_EVEN);
                    });
        });
    }
}
