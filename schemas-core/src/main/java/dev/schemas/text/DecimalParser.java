package dev.schemas.text;

import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.Trait;
import dev.schemas.vector.Decimals;
import dev.schemas.vector.WideDecimalBuilder;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Reads decimals of up to 18 digits, and the common values of wider ones. */
final class DecimalParser extends LongParser {
    private static final int PIECE = 16;

    private final DecimalType type;
    private final NumberText numbers;
    private final RoundingMode rounding;
    private final byte mark;
    private final int quickDigits;

    DecimalParser(Field field, NumberText numbers) {
        this.type = (DecimalType) field.type();
        this.numbers = numbers;
        this.rounding =
                field.trait(Trait.Rounding.class).map(Trait.Rounding::mode).orElse(RoundingMode.UNNECESSARY);
        this.mark = numbers.mark();
        this.quickDigits = numbers.allowsQuickPass() ? Math.min(type.precision(), DecimalType.MAX_LONG_PRECISION) : -1;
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
        long read = Digits.withFraction(data, from + minus, to, mark);
        int missing = type.scale() - Digits.scaleOf(read);
        long digits = read >> Digits.SCALE_BITS;
        if (read < 0 || missing < 0 || missing > quickDigits || digits >= Decimals.powerOfTen(quickDigits - missing)) {
            return LEFT;
        }
        return (digits * Decimals.powerOfTen(missing) ^ -minus) + minus;
    }

    /** Appends a value of up to 38 digits if it is only a sign, digits and the mark, and fits as it stands. */
    boolean appendPlain(WideDecimalBuilder out, byte[] data, int from, int to) {
        int minus = Digits.minus(data, from, to);
        int start = from + minus;
        int point = start;
        while (point < to && data[point] != mark) {
            point++;
        }
        int places = Math.max(0, to - point - 1);
        if (quickDigits < 0
                || (point < to && mark == Digits.NO_MARK)
                || point == start
                || point == to - 1
                || point - start > type.precision() - type.scale()
                || places > type.scale()) {
            return false;
        }
        long high = 0;
        long low = 0;
        // The digits before the mark, those after it, and the zeros that fill the scale, in pieces that fit a long.
        int end = point + 1 + type.scale();
        for (int at = start; at < end; ) {
            if (at == point) {
                at++;
                continue;
            }
            int length = Math.min(PIECE, (at < point ? point : at < to ? to : end) - at);
            long piece = at < to ? Digits.whole(data, at, at + length) : 0;
            if (piece < 0) {
                return false;
            }
            long factor = Decimals.powerOfTen(length);
            high = high * factor + Math.multiplyHigh(low, factor) + (low >> 63 & factor);
            low = low * factor + piece;
            high += Long.compareUnsigned(low, piece) < 0 ? 1 : 0;
            at += length;
        }
        out.append(minus == 0 ? high : low == 0 ? -high : ~high, minus == 0 ? low : -low);
        return true;
    }

    @Override
    long careful(String text) {
        return exact(text).unscaledValue().longValue();
    }

    /** Returns the value with the type's scale. */
    BigDecimal exact(String text) {
        return Decimals.fit(type, Decimals.round(type, numbers.exact(text, "a number"), rounding));
    }
}
