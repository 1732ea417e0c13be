package dev.schemas.text;

import dev.schemas.error.Misfit;
import dev.schemas.type.Scalar;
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
        for (int row = 0; row < values.length; row++) {
            values[row] = quick(data, starts[row], ends[row]);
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
