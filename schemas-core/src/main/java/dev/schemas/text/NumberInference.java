package dev.schemas.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.type.Scalar;
import dev.schemas.vector.Decimals;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Follows what a column of numbers would be with one decimal mark. */
final class NumberInference {
    private static final int DIGITS_OF_DOUBLE = 15;
    private static final long ALWAYS_EXACT = Decimals.powerOfTen(DIGITS_OF_DOUBLE);

    private final char mark;
    private boolean fitsLong = true;
    private boolean fitsDouble = true;
    private boolean hasFraction;
    private boolean hasGroups;
    private boolean needsOtherMark;

    NumberInference(char mark) {
        this.mark = mark;
    }

    /** Returns the type that keeps every value as it is, or null if there is none. */
    @Nullable
    Scalar type() {
        return fitsLong ? Scalar.INT64 : fitsDouble && hasFraction ? Scalar.FLOAT64 : null;
    }

    boolean isPossible() {
        return fitsLong || fitsDouble;
    }

    /** Tells whether some value is no number at all with this mark. */
    boolean needsOtherMark() {
        return needsOtherMark;
    }

    boolean hasGroups() {
        return hasGroups;
    }

    boolean hasFraction() {
        return hasFraction;
    }

    boolean fitsDouble() {
        return fitsDouble;
    }

    void offer(byte[] data, int from, int to) {
        if (needsOtherMark) {
            return;
        }
        int first = from + Digits.minus(data, from, to);
        // Postcodes and telephone numbers would lose their zero or plus sign.
        if (to - first > 1
                && ((data[first] == '0' && data[first + 1] >= '0' && data[first + 1] <= '9') || data[first] == '+')) {
            fitsLong = false;
            fitsDouble &= data[first] == '+' && Digits.whole(data, first + 1, to) < 0 && to - first < 19;
        }
        long quick = Digits.withFraction(data, first, to, (byte) mark);
        if (quick >= 0 && quick >> Digits.SCALE_BITS < ALWAYS_EXACT && data[to - 1] != mark) {
            note(Digits.scaleOf(quick) > 0);
        } else {
            offer(new String(data, from, to - from, UTF_8));
        }
    }

    private void offer(String text) {
        if (FloatParser.named(text) != null) {
            note(true);
            return;
        }
        // "555 123 456" and "1." are more often labels than numbers.
        boolean label = text.length() > NumberText.LONGEST
                || text.indexOf(' ') >= 0
                || text.endsWith(".")
                || text.endsWith(",");
        String plain = label ? null : NumberText.reading(text, mark, true);
        if (plain == null) {
            needsOtherMark = true;
            fitsLong = false;
            fitsDouble = false;
            return;
        }
        hasGroups |= text.indexOf(mark == '.' ? ',' : '.') >= 0;
        try {
            BigDecimal exact = new BigDecimal(plain);
            note(plain.chars().anyMatch(c -> c == '.' || c == 'e' || c == 'E'));
            fitsLong = fitsLong && exact.unscaledValue().bitLength() < Long.SIZE;
            fitsDouble = fitsDouble && survivesAsDouble(exact, Double.parseDouble(plain));
        } catch (NumberFormatException exponentOutOfRange) {
            fitsLong = false;
            fitsDouble = false;
        }
    }

    private void note(boolean fraction) {
        hasFraction |= fraction;
        fitsLong &= !fraction;
    }

    /** Tells whether the nearest double, printed to as many digits, is the same number. */
    private static boolean survivesAsDouble(BigDecimal exact, double nearest) {
        if (!Double.isFinite(nearest)) {
            return false;
        }
        MathContext digits = new MathContext(exact.stripTrailingZeros().precision(), RoundingMode.HALF_EVEN);
        return (digits.getPrecision() <= DIGITS_OF_DOUBLE && Math.abs(nearest) >= Double.MIN_NORMAL)
                || new BigDecimal(nearest).round(digits).compareTo(exact) == 0;
    }
}
