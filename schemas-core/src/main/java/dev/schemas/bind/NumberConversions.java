package dev.schemas.bind;

import dev.schemas.batch.EachValue;
import dev.schemas.error.Misfit;
import dev.schemas.text.TextPrinter;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.Layout;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import dev.schemas.vector.Decimals;
import dev.schemas.vector.DoubleVector;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Values;
import dev.schemas.vector.Vector;
import dev.schemas.vector.WideDecimalVector;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Conversions among integers, decimals and floating-point numbers. */
final class NumberConversions {
    private NumberConversions() {}

    static @Nullable Conversion between(Type from, Field field, Leniency leniency) {
        Type to = field.type();
        RoundingMode rounding =
                field.trait(Trait.Rounding.class).map(Trait.Rounding::mode).orElse(null);
        if (from.isInteger() && to.isInteger()) {
            Scalar target = (Scalar) to;
            return ((Scalar) from).max() <= target.max()
                    ? Conversion.none()
                    : inRange(
                            target.min(), target.max(), "is outside the range " + target.min() + " to " + target.max());
        }
        if (to.isFloating()) {
            return toFloating(from, to == Scalar.FLOAT32, leniency);
        }
        if (from.isFloating()) {
            return leniency == Leniency.ASSIGN ? null : throughBigDecimal(from, to, rounding);
        }
        DecimalType source = DecimalType.holding(from);
        DecimalType target = DecimalType.holding(to);
        int shift = target.scale() - source.scale();
        if (shift < 0) {
            return leniency == Leniency.ASSIGN && rounding == null ? null : throughBigDecimal(from, to, rounding);
        }
        boolean safe = target.precision() - shift >= source.precision() + (to.isInteger() ? 1 : 0);
        if (safe && shift == 0 && from.layout() == to.layout()) {
            return Conversion.none();
        }
        Conversion exact = throughBigDecimal(from, to, null);
        return (shift > 18 ? exact : scaledUp(to, Decimals.powerOfTen(shift), exact)).safeIf(safe);
    }

    static Conversion inRange(long min, long max, String rule) {
        return (column, faults) -> {
            LongVector values = column.asLongs();
            for (int row = 0; row < values.size(); row++) {
                long value = values.get(row);
                if ((value < min || value > max) && !values.isNull(row)) {
                    faults.report(row, Long.toString(value), rule);
                }
            }
            return values;
        };
    }

    /** Multiplies in longs, and leaves a batch with a larger value, or one that does not fit, to {@code exact}. */
    private static Conversion scaledUp(Type to, long factor, Conversion exact) {
        long largest = to instanceof Scalar integer
                ? integer.max()
                : to.layout() == Layout.LONG ? Decimals.powerOfTen(((DecimalType) to).precision()) - 1 : Long.MAX_VALUE;
        long limit = largest / factor;
        return (column, faults) -> {
            Vector flat = column.flat();
            int size = flat.size();
            long[] low = flat instanceof WideDecimalVector wide
                    ? wide.low()
                    : flat.asLongs().values();
            long[] high = flat instanceof WideDecimalVector wide ? wide.high() : null;
            long[] out = new long[size];
            for (int row = 0; row < size; row++) {
                long value = low[row];
                if ((value > limit || value < -limit || (high != null && high[row] != value >> 63))
                        && !flat.isNull(row)) {
                    return exact.apply(flat, faults);
                }
                out[row] = value * factor;
            }
            if (to.layout() == Layout.LONG) {
                return new LongVector(size, out, flat.nulls());
            }
            long[] signs = new long[size];
            Arrays.setAll(signs, row -> out[row] >> 63);
            return new WideDecimalVector(size, signs, out, flat.nulls());
        };
    }

    private static Conversion throughBigDecimal(Type from, Type to, @Nullable RoundingMode rounding) {
        int scale = DecimalType.holding(to).scale();
        return (column, faults) -> {
            Vector flat = column.flat();
            return EachValue.build(to, flat.size(), flat.nulls(), faults, (row, out) -> {
                BigDecimal value = exactValue(from, flat, row);
                value = rounding == null ? value : value.setScale(scale, rounding);
                if (to instanceof DecimalType decimal) {
                    Decimals.append(decimal, out, value);
                } else if (value.stripTrailingZeros().scale() > 0) {
                    throw new Misfit(value, "is not a whole number");
                } else if (value.toBigInteger().bitLength() > 63) {
                    throw new Misfit(value, "is outside the range of " + to);
                } else {
                    Values.append(to, out, value.longValue());
                }
            });
        };
    }

    /** Reads a number; a floating-point one as the decimal that it prints as. */
    static BigDecimal exactValue(Type type, Vector flat, int row) {
        if (!(flat instanceof DoubleVector doubles)) {
            return Decimals.get(DecimalType.holding(type), flat, row);
        }
        double value = doubles.get(row);
        if (!Double.isFinite(value)) {
            throw new Misfit(value, "is not a finite number");
        }
        if (value == Math.rint(value) && Math.abs(value) <= 0x1p63) {
            return new BigDecimal(value);
        }
        return type == Scalar.FLOAT32 ? new BigDecimal(Float.toString((float) value)) : BigDecimal.valueOf(value);
    }

    private static @Nullable Conversion toFloating(Type from, boolean single, Leniency leniency) {
        if (from == Scalar.FLOAT32) {
            return Conversion.none();
        }
        if (from instanceof DecimalType && leniency == Leniency.ASSIGN) {
            return null;
        }
        // Arithmetic on floats is done in double, so its result goes back to the nearest float.
        boolean nearest = leniency == Leniency.CAST || (leniency == Leniency.ASSIGN && from.isFloating());
        boolean safe =
                !from.isFloating() && (nearest || DecimalType.holding(from).precision() <= (single ? 6 : 15));
        Conversion conversion = (column, faults) -> {
            Vector flat = column.flat();
            double[] wide = doubles(from, flat);
            double[] out = single ? new double[flat.size()] : wide;
            for (int row = 0; single && row < flat.size(); row++) {
                out[row] = (float) wide[row];
            }
            for (int row = 0; !safe && row < flat.size(); row++) {
                if (!flat.isNull(row) && !survives(from, flat, row, wide[row], out[row], single, nearest)) {
                    faults.report(
                            row,
                            TextPrinter.show(from, flat, row),
                            "has more digits than a " + (single ? "float" : "double") + " holds");
                }
            }
            return new DoubleVector(flat.size(), out, flat.nulls());
        };
        return conversion.safeIf(safe);
    }

    private static boolean survives(
            Type from, Vector flat, int row, double wide, double result, boolean single, boolean nearest) {
        if (from.isFloating() && (Double.compare(wide, result) == 0 || (nearest && Double.isFinite(result)))) {
            return true;
        }
        if (from.isInteger() && Math.abs(result) < (single ? 0x1p24 : 0x1p53)) {
            return true;
        }
        Vector kept = new DoubleVector(1, new double[] {result}, null);
        return Double.isFinite(result)
                && exactValue(single ? Scalar.FLOAT32 : Scalar.FLOAT64, kept, 0).compareTo(exactValue(from, flat, row))
                        == 0;
    }

    private static double[] doubles(Type from, Vector flat) {
        if (flat instanceof DoubleVector doubles) {
            return doubles.values();
        }
        DecimalType type = DecimalType.holding(from);
        double[] out = new double[flat.size()];
        long[] longs = flat instanceof LongVector narrow ? narrow.values() : null;
        double divisor = longs == null ? 1 : (double) Decimals.powerOfTen(type.scale());
        for (int row = 0; row < out.length; row++) {
            // Dividing two exactly held numbers rounds correctly.
            out[row] = longs != null && (type.scale() == 0 || (longs[row] < 1L << 53 && longs[row] > -(1L << 53)))
                    ? (double) longs[row] / divisor
                    : Decimals.get(type, flat, row).doubleValue();
        }
        return out;
    }
}
