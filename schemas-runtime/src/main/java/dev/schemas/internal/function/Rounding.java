package dev.schemas.internal.function;

import dev.schemas.batch.EachValue;
import dev.schemas.error.Misfit;
import dev.schemas.error.ValidationException;
import dev.schemas.expr.Op;
import dev.schemas.internal.term.Arguments;
import dev.schemas.internal.term.Coercion;
import dev.schemas.internal.term.Term;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import dev.schemas.vector.Decimals;
import dev.schemas.vector.DoubleVector;
import dev.schemas.vector.LongBuilder;
import dev.schemas.vector.Vector;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** Rounding to decimal places. A double is rounded as the decimal that it prints as, so 2.675 gives 2.68. */
public final class Rounding {
    private Rounding() {}

    public static Term round(Term number, int places, RoundingMode mode) {
        Type from = number.type();
        if (Math.abs(places) > DecimalType.MAX_PRECISION || mode == RoundingMode.UNNECESSARY) {
            throw new ValidationException("round takes from -38 to 38 places, and a mode that rounds");
        }
        if (from.isFloating()) {
            return Term.total(
                    Op.ROUND, Scalar.FLOAT64, List.of(number), in -> doubles(in, from == Scalar.FLOAT32, places, mode));
        }
        DecimalType source = DecimalType.holding(from);
        if (places >= source.scale()) {
            return number;
        }
        int scale = Math.max(0, places);
        Type result = from.isInteger()
                ? Scalar.INT64
                : Coercion.decimal(Math.max(source.precision() - source.scale(), -places) + 1 + scale, scale);
        return Term.partial(Op.ROUND, result, List.of(number), in -> {
            Vector values = in.get(0).flat();
            return EachValue.build(result, in.size(), in.nulls(), in.faults(), (row, out) -> {
                BigDecimal rounded = Decimals.get(source, values, row).setScale(places, mode);
                if (result instanceof DecimalType decimal) {
                    Decimals.append(decimal, out, rounded);
                } else if (rounded.toBigInteger().bitLength() > 63) {
                    throw new Misfit(rounded.toPlainString(), "overflows a long");
                } else {
                    ((LongBuilder) out).append(rounded.longValue());
                }
            });
        });
    }

    private static Vector doubles(Arguments in, boolean single, int places, RoundingMode mode) {
        double[] values = in.get(0).asDoubles().values();
        boolean toNearest =
                mode == RoundingMode.HALF_UP || mode == RoundingMode.HALF_EVEN || mode == RoundingMode.HALF_DOWN;
        double factor =
                toNearest && !single && places >= 0 && places <= 15 ? (double) Decimals.powerOfTen(places) : Double.NaN;
        double[] out = new double[in.size()];
        for (int row = 0; row < out.length; row++) {
            double scaled = values[row] * factor;
            double nearest = Math.rint(scaled);
            // Away from a tie, the error of one multiplication cannot change the outcome.
            if (Math.abs(scaled) < 1e12 && Math.abs(scaled - nearest) < 0.499) {
                out[row] = nearest / factor + 0.0;
            } else if (Double.isFinite(values[row])) {
                String text = single ? Float.toString((float) values[row]) : Double.toString(values[row]);
                out[row] = new BigDecimal(text).setScale(places, mode).doubleValue();
            } else {
                out[row] = values[row];
            }
        }
        return new DoubleVector(out.length, out, in.nulls());
    }
}
