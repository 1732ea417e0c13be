package dev.schemas.internal.function;

import static dev.schemas.vector.Selections.isLess;

import dev.schemas.batch.Distinctly;
import dev.schemas.error.ValidationException;
import dev.schemas.expr.Op;
import dev.schemas.internal.key.KeyTable;
import dev.schemas.internal.term.Arguments;
import dev.schemas.internal.term.Coercion;
import dev.schemas.internal.term.Kernel;
import dev.schemas.internal.term.Term;
import dev.schemas.type.Comparison;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.ConstantVector;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Selections;
import dev.schemas.vector.Vector;
import dev.schemas.vector.WideDecimalVector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The six comparisons. Doubles follow IEEE 754, so NaN is unequal to everything. */
public final class Comparisons {
    private Comparisons() {}

    public static Term compare(Comparison comparison, Term left, Term right) {
        if (left instanceof Term.Constant && !(right instanceof Term.Constant)) {
            return compare(comparison.swapped(), right, left);
        }
        if (right instanceof Term.Constant && right.nullable()) {
            throw new ValidationException(
                    "comparing " + left + " with null is never true; use isNull() or isNotNull()");
        }
        if (left.type() instanceof TimeType coarse
                && right instanceof Term.Constant
                && right.type() instanceof TimeType fine
                && fine.kind() == coarse.kind()
                && fine.ticksPerSecond() > coarse.ticksPerSecond()) {
            return withFinerTime(comparison, left, right, fine.ticksPerSecond() / coarse.ticksPerSecond());
        }
        List<Term> operands = Coercion.unify(List.of(left, right));
        if ((comparison != Comparison.EQ && comparison != Comparison.NE) || left.type() == Scalar.OFFSET_DATE_TIME) {
            operands = operands.stream().map(Coercion::sortable).toList();
        }
        int outcomes = outcomes(comparison);
        Kernel kernel = switch (operands.get(0).type().layout()) {
            case LONG -> new Longs(outcomes);
            case DOUBLE -> in -> doubles(outcomes, comparison == Comparison.NE, in);
            case BYTES -> in -> bytes(outcomes, in);
            case WIDE_DECIMAL -> in -> wideDecimals(outcomes, in);
            case STRUCT, LIST, MAP -> in -> nested(outcomes, in);
        };
        return Term.total(Op.valueOf(comparison.name()), Scalar.BOOLEAN, operands, kernel);
    }

    /** Returns three bits that say whether the comparison holds for less, equal and greater. */
    private static int outcomes(Comparison comparison) {
        return (comparison.holds(-1) ? 1 : 0) | (comparison.holds(0) ? 2 : 0) | (comparison.holds(1) ? 4 : 0);
    }

    private static long outcome(int outcomes, int order) {
        return outcomes >> (Integer.signum(order) + 1) & 1;
    }

    /** Compares with a value such as {@code Instant.now()} without taking the column to nanoseconds, which end in 2262. */
    private static Term withFinerTime(Comparison comparison, Term column, Term constant, long ratio) {
        int outcomes = outcomes(comparison);
        return Term.total(Op.valueOf(comparison.name()), Scalar.BOOLEAN, List.of(column, constant), in -> {
            long[] values = in.get(0).asLongs().values();
            long fine = ((ConstantVector) in.get(1)).value().asLongs().get(0);
            long floor = Math.floorDiv(fine, ratio);
            int tie = fine % ratio == 0 ? 0 : -1;
            long[] out = new long[in.size()];
            Arrays.setAll(out, row -> outcome(outcomes, values[row] == floor ? tie : Long.compare(values[row], floor)));
            return new LongVector(out.length, out, in.nulls());
        });
    }

    /** Compares longs. Against a constant, it finds the true rows without making a column of the outcomes. */
    private record Longs(int outcomes) implements Kernel {
        @Override
        public Vector apply(Arguments in) {
            return longs(outcomes, in);
        }

        @Override
        public int[] trueRows(Arguments in) {
            if (!(in.get(1) instanceof ConstantVector constant) || in.nulls() != null) {
                return Kernel.super.trueRows(in);
            }
            long b = constant.value().asLongs().get(0);
            // Each comparison, or else its opposite, holds on one range that has the constant in it.
            int closed = (outcomes & 2) != 0 ? outcomes : ~outcomes;
            return Selections.whereWithin(
                    in.get(0).asLongs(),
                    (closed & 1) != 0 ? Long.MIN_VALUE : b,
                    (closed & 4) != 0 ? Long.MAX_VALUE : b,
                    closed == outcomes);
        }
    }

    /** The loops have no branches, so that they use vector instructions and cost the same for any data. */
    private static Vector longs(int outcomes, Arguments in) {
        long[] a = in.get(0).asLongs().values();
        long equal = outcomes >> 1 & 1;
        long ifLess = (outcomes & 1) ^ equal;
        long ifGreater = (outcomes >> 2) ^ equal;
        long[] out = new long[in.size()];
        if (in.get(1) instanceof ConstantVector constant) {
            long b = constant.value().asLongs().get(0);
            for (int row = 0; row < out.length; row++) {
                out[row] = equal ^ (isLess(a[row], b) & ifLess) ^ (isLess(b, a[row]) & ifGreater);
            }
        } else {
            long[] b = in.get(1).asLongs().values();
            for (int row = 0; row < out.length; row++) {
                out[row] = equal ^ (isLess(a[row], b[row]) & ifLess) ^ (isLess(b[row], a[row]) & ifGreater);
            }
        }
        return new LongVector(out.length, out, in.nulls());
    }

    private static Vector doubles(int outcomes, boolean whenUnordered, Arguments in) {
        double[] a = in.get(0).asDoubles().values();
        Vector second = ConstantVector.unrepeated(in.get(1));
        double[] b = second.asDoubles().values();
        int mask = second.size() == 1 ? 0 : -1;
        int table = outcomes << 1 | (whenUnordered ? 1 : 0);
        long[] out = new long[in.size()];
        for (int row = 0; row < out.length; row++) {
            double x = a[row];
            double y = b[row & mask];
            out[row] = table >> ((x < y ? 1 : 0) + (x == y ? 2 : 0) + (x > y ? 3 : 0)) & 1;
        }
        return new LongVector(out.length, out, in.nulls());
    }

    private static Vector bytes(int outcomes, Arguments in) {
        if (in.get(1) instanceof ConstantVector constant && !constant.isNull(0)) {
            return Distinctly.apply(
                    in.get(0),
                    in.faults(),
                    (values, faults) ->
                            bytes(outcomes, values.asBytes(), constant.value().asBytes(), 0, values.nulls()));
        }
        return bytes(outcomes, in.get(0).asBytes(), in.get(1).asBytes(), 1, in.nulls());
    }

    private static Vector bytes(int outcomes, BytesVector a, BytesVector b, int stride, boolean @Nullable [] nulls) {
        long[] out = new long[a.size()];
        for (int row = 0; row < out.length; row++) {
            out[row] = outcome(outcomes, a.compare(row, b, row * stride));
        }
        return new LongVector(out.length, out, nulls);
    }

    private static Vector wideDecimals(int outcomes, Arguments in) {
        WideDecimalVector a = in.get(0).asWideDecimals();
        WideDecimalVector b = in.get(1).asWideDecimals();
        long[] out = new long[in.size()];
        Arrays.setAll(out, row -> outcome(outcomes, a.compare(row, b, row)));
        return new LongVector(out.length, out, in.nulls());
    }

    private static Vector nested(int outcomes, Arguments in) {
        KeyTable table = new KeyTable();
        int[] a = table.add(List.of(in.get(0)), in.size());
        int[] b = table.find(List.of(in.get(1)), in.size());
        long[] out = new long[in.size()];
        Arrays.setAll(out, row -> outcome(outcomes, a[row] - b[row]));
        return new LongVector(out.length, out, in.nulls());
    }
}
