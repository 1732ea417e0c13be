package dev.schemas.text;

import dev.schemas.error.Misfit;
import dev.schemas.type.Scalar;
import dev.schemas.vector.Words;
import java.math.BigDecimal;

/** Reads the four integer types. {@code 3.0} and {@code 1e3} are whole numbers too. */
final class IntegerParser extends LongParser {
    private final Scalar type;
    private final NumberText numbers;
    private final long quickMax;

    IntegerParser(Scalar type, NumberText numbers) {
        this.type = type;
        this.numbers = numbers;
        this.quickMax = numbers.allowsQuickPass() ? type.max() : -1;
    }

    @Override
    void quickPass(byte[] data, int[] starts, int[] ends, long[] values) {
        if (!Words.fit(data, starts, ends, values.length, 1)) {
            longPass(data, starts, ends, values);
        } else if (startsWithNegatives(data, starts, values.length) || quickMax < 99_999_999) {
            shortPass(data, starts, ends, values);
        } else {
            unsignedPass(data, starts, ends, values);
        }
    }

    private void longPass(byte[] data, int[] starts, int[] ends, long[] values) {
        for (int row = 0; row < values.length; row++) {
            values[row] = quick(data, starts[row], ends[row]);
        }
    }

    private static boolean startsWithNegatives(byte[] data, int[] starts, int count) {
        for (int row = 0; row < Math.min(count, 32); row++) {
            if (data[starts[row]] == '-') {
                return true;
            }
        }
        return false;
    }

    /** Reads up to eight digits, which every int holds, and leaves a rare negative value to the careful pass. */
    private static void unsignedPass(byte[] data, int[] starts, int[] ends, long[] values) {
        for (int row = 0; row < values.length; row++) {
            int length = ends[row] - starts[row];
            long digits = (Words.get(data, starts[row]) ^ Digits.ZEROS) << -(length << 3);
            values[row] = length == 0 || Digits.notDigits(digits) != 0 ? LEFT : Digits.valueOf(digits);
        }
    }

    /** Reads values of up to eight bytes without a branch. */
    private void shortPass(byte[] data, int[] starts, int[] ends, long[] values) {
        long max = quickMax;
        for (int row = 0; row < values.length; row++) {
            int length = ends[row] - starts[row];
            long digits = Words.get(data, starts[row]) ^ Digits.ZEROS;
            long minus = (((digits & 0xFF) ^ ('-' ^ '0')) - 1) >> 63;
            digits = (digits & ~(minus & 0xFF)) << -(length << 3);
            long value = Digits.valueOf(digits);
            long left = (-(Digits.notDigits(digits) >>> 1) | (length + minus - 1) | (max - value)) >> 63;
            values[row] = (((value ^ minus) - minus) & ~left) | (LEFT & left);
        }
    }

    @Override
    long quick(byte[] data, int from, int to) {
        int minus = Digits.minus(data, from, to);
        long value = Digits.whole(data, from + minus, to);
        return (value | (quickMax - value)) < 0 ? LEFT : (value ^ -minus) + minus;
    }

    @Override
    long careful(String text) {
        BigDecimal value = numbers.exact(text, "a whole number");
        if (value.compareTo(BigDecimal.valueOf(type.min())) < 0
                || value.compareTo(BigDecimal.valueOf(type.max())) > 0) {
            throw new Misfit(text, "is outside the range from " + type.min() + " to " + type.max());
        }
        if (value.scale() > 0 && value.stripTrailingZeros().scale() > 0) {
            throw new Misfit(text, "is not a whole number");
        }
        return value.signum() == 0 ? 0 : value.longValue();
    }
}
