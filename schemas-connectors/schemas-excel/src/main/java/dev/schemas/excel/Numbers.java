package dev.schemas.excel;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.schemas.error.Misfit;
import dev.schemas.text.Utf8Buffer;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Type;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Spells the numbers of cells. A cell holds a double, of which Excel shows, and takes from its user, 15 digits. */
final class Numbers {
    static final int DIGITS = 15;

    private static final MathContext SHOWN = new MathContext(DIGITS, RoundingMode.HALF_UP);
    private static final MathContext SAVED = new MathContext(17, RoundingMode.HALF_EVEN);
    private static final int LONGEST = 400;

    private Numbers() {}

    /** Reads up to 18 digits, or gives -1. */
    static long whole(byte[] data, int from, int to) {
        long value = 0;
        for (int at = from; at < to; at++) {
            if (data[at] < '0' || data[at] > '9' || at - from == 18) {
                return -1;
            }
            value = value * 10 + data[at] - '0';
        }
        return value;
    }

    /** Takes the zeros off the fraction of the number at the end of a text, and fills a whole one up to {@code digits}. */
    static Kind tidy(Utf8Buffer text, int start, int digits) {
        byte[] data = text.data();
        int end = text.length();
        int point = -1;
        for (int at = data[start] == '-' ? start + 1 : start; at < end; at++) {
            if (data[at] == '.' && point < 0 && at > start) {
                point = at;
            } else if (data[at] < '0' || data[at] > '9') {
                return digits == 0 ? Kind.LONG_NUMBER : withoutExponent(text, start, digits);
            }
        }
        while (point >= 0 && end > point && (data[end - 1] == '0' || end - 1 == point)) {
            end--;
        }
        text.truncate(end);
        int length = end - start;
        if (length < digits && whole(data, start, end) >= 0) {
            String filled = "0".repeat(digits - length) + text.string(start, end);
            text.truncate(start);
            text.append(filled);
        }
        return length > DIGITS ? Kind.LONG_NUMBER : Kind.NUMBER;
    }

    /** Some programs save 12345678 as 1.2345678E7. */
    private static Kind withoutExponent(Utf8Buffer text, int start, int digits) {
        String plain = natural(text.string(start, text.length()));
        if (!plain.matches("\\d+")) {
            return Kind.LONG_NUMBER;
        }
        text.truncate(start);
        text.append(plain);
        return tidy(text, start, digits);
    }

    /**
     * Spells a {@link Kind#LONG_NUMBER} for a field that keeps digits as they are.
     *
     * @throws Misfit if it is so large that its last digits are not known
     */
    static String exact(String saved, Type type) {
        BigDecimal value = meant(saved);
        if (value == null) {
            return saved;
        }
        int wholeDigits = value.precision() - value.scale();
        if (wholeDigits > DIGITS && !hasAllDigits(saved)) {
            throw new Misfit(
                    saved,
                    "is a number of more than 15 digits, and a spreadsheet keeps no more than that; store it as text, or declare double");
        }
        int scale = type instanceof DecimalType decimal ? decimal.scale() : 0;
        // What a formula leaves past the digits that Excel shows, as in 0.1 + 0.2, is not part of the value.
        boolean residue = type.isNumeric() && value.scale() > scale && wholeDigits + scale <= DIGITS;
        return plain(residue ? value.round(SHOWN).stripTrailingZeros() : value);
    }

    /** Spells it for inference: with an exponent, as a double's, if its last digits are not known. */
    static String natural(String saved) {
        BigDecimal value = meant(saved);
        if (value == null) {
            return saved;
        }
        return value.precision() - value.scale() > DIGITS && !hasAllDigits(saved)
                ? NumberOutput.toString(value.doubleValue(), true)
                : plain(value);
    }

    /** Excel saves 0.98765 as 0.98765000000000003, while other programs may save more digits than a double has. */
    private static @Nullable BigDecimal meant(String saved) {
        try {
            BigDecimal value = saved.length() > LONGEST ? null : new BigDecimal(saved.strip()).stripTrailingZeros();
            double nearest = value == null ? Double.NaN : Double.parseDouble(saved);
            if (value == null || !Double.isFinite(nearest) || Math.abs((long) value.scale()) > LONGEST) {
                return null;
            }
            boolean ofDouble = value.precision() > DIGITS
                    && !hasAllDigits(saved)
                    && new BigDecimal(nearest)
                                    .round(new MathContext(
                                            Math.max(value.precision(), SAVED.getPrecision()), RoundingMode.HALF_EVEN))
                                    .compareTo(value)
                            == 0;
            return ofDouble ? new BigDecimal(NumberOutput.toString(nearest, true)).stripTrailingZeros() : value;
        } catch (NumberFormatException notANumber) {
            return null;
        }
    }

    /** Tells whether this is a whole number that cannot have been cut to 15 digits and filled with zeros. */
    private static boolean hasAllDigits(String saved) {
        return saved.matches("-?\\d{15}\\d*[1-9]\\d*");
    }

    private static String plain(BigDecimal value) {
        return value.scale() - value.precision() > 20 ? value.toString() : value.toPlainString();
    }
}
