package dev.schemas.vector;

import dev.schemas.error.Misfit;
import dev.schemas.type.DecimalType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.util.stream.LongStream;

/** Moves decimals between {@link BigDecimal} and vectors, never losing a digit. */
public final class Decimals {
    private static final long[] POWERS_OF_TEN =
            LongStream.iterate(1, power -> power * 10).limit(19).toArray();

    private Decimals() {}

    /** Returns ten to a power from 0 to 18. */
    public static long powerOfTen(int exponent) {
        return POWERS_OF_TEN[exponent];
    }

    /** Reads a value from a flat vector of the type's layout. */
    public static BigDecimal get(DecimalType type, Vector vector, int row) {
        return vector instanceof LongVector longs
                ? BigDecimal.valueOf(longs.get(row), type.scale())
                : ((WideDecimalVector) vector).get(row, type.scale());
    }

    /**
     * Appends a value to a builder of the type's layout.
     *
     * @throws Misfit if it has too many digits before or after the point
     */
    public static void append(DecimalType type, VectorBuilder builder, BigDecimal value) {
        BigDecimal fitted = fit(type, value);
        if (builder instanceof LongBuilder longs) {
            longs.append(fitted.scaleByPowerOfTen(type.scale()).longValue());
        } else {
            ((WideDecimalBuilder) builder).append(fitted.unscaledValue());
        }
    }

    /**
     * Returns the equal value that has the type's scale.
     *
     * @throws Misfit if it has too many digits before or after the point
     */
    public static BigDecimal fit(DecimalType type, BigDecimal value) {
        if (value.signum() == 0) {
            return BigDecimal.valueOf(0, type.scale());
        }
        // Both checks come before setScale, which would expand a value such as 1E+999999999.
        int wholeDigits = type.precision() - type.scale();
        if ((long) value.precision() - value.scale() > wholeDigits) {
            throw new Misfit(value, "has more than " + wholeDigits + " digits before the point");
        }
        if (value.scale() > type.scale() && value.stripTrailingZeros().scale() > type.scale()) {
            throw new Misfit(value, "has more than " + type.scale() + " digits after the point");
        }
        return value.setScale(type.scale(), RoundingMode.UNNECESSARY);
    }

    /** Rounds away the digits past a type's scale. {@code UNNECESSARY} leaves them, for {@link #fit} to refuse. */
    public static BigDecimal round(DecimalType type, BigDecimal value, RoundingMode rounding) {
        if (rounding == RoundingMode.UNNECESSARY || value.scale() <= type.scale()) {
            return value;
        }
        // A value such as 1E-999999999 rounds as any tiny one does, and setScale would spell out its zeros.
        boolean tiny = (long) value.scale() - value.precision() > type.scale() + 1;
        return (tiny ? BigDecimal.valueOf(value.signum(), type.scale() + 2) : value).setScale(type.scale(), rounding);
    }

    /** Makes a decimal from the halves of a 128-bit unscaled value. */
    public static BigDecimal fromHalves(long high, long low, int scale) {
        if (high == low >> 63) {
            return BigDecimal.valueOf(low, scale);
        }
        return new BigDecimal(
                new BigInteger(
                        ByteBuffer.allocate(16).putLong(high).putLong(low).array()),
                scale);
    }
}
