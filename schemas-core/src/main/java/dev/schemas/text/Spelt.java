package dev.schemas.text;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.schemas.type.TimeType;
import dev.schemas.vector.Decimals;
import dev.schemas.vector.Words;
import java.math.BigDecimal;
import java.time.LocalDate;

/** Writes plain numbers and ISO times into an array. Each method returns where it ended, and may write past that. */
final class Spelt {
    /** Room enough for any one value, and for what is written past it. */
    static final int ROOM = 56;

    /** The letters of "true" and "false" as words. */
    static final long TRUE = 0x65757274L;

    static final long FALSE = 0x65736C6166L;

    private static final long EIGHT_DIGITS = 100_000_000;
    private static final int QUICK_SCALE = 6;

    private Spelt() {}

    static int whole(long value, byte[] out, int at) {
        if (value == Long.MIN_VALUE) {
            return ascii(Long.toString(value), out, at);
        }
        out[at] = '-';
        return unsigned(Math.abs(value), out, at + (int) (value >>> 63));
    }

    static int decimal(long unscaled, int scale, byte[] out, int at) {
        if (scale == 0) {
            return whole(unscaled, out, at);
        }
        long magnitude = Math.abs(unscaled);
        long unit = Decimals.powerOfTen(scale);
        long front = magnitude / unit;
        out[at] = '-';
        int point = unsigned(front, out, at + (int) (unscaled >>> 63));
        // The unit's leading 1 keeps the zeros after it, and then gives way to the point.
        int end = unsigned(magnitude - front * unit + unit, out, point);
        out[point] = '.';
        return end;
    }

    /** Writes the fewest digits that read back as the same value. */
    static int floating(double value, boolean single, byte[] out, int at) {
        double magnitude = Math.abs(value);
        double scaled = Math.rint(magnitude * 1e6);
        // No two numbers of up to fifteen digits share a double.
        if (!single && magnitude < 1e9 && scaled / 1e6 == magnitude) {
            long digits = (long) scaled;
            long front = digits / 1_000_000;
            out[at] = '-';
            int point = unsigned(front, out, at + (int) (Double.doubleToRawLongBits(value) >>> 63));
            long fraction = eightDigits(digits - front * 1_000_000) >>> 16;
            out[point] = '.';
            Words.put(out, point + 1, fraction | Digits.ZEROS);
            return point + 1 + Math.min(QUICK_SCALE, 8 - (Long.numberOfLeadingZeros(fraction | 1) >>> 3));
        }
        String text = single ? NumberOutput.toString((float) value, true) : NumberOutput.toString(value, true);
        if (magnitude >= 1e-6 && magnitude < 1e15 && text.indexOf('E') >= 0) {
            BigDecimal exact = new BigDecimal(text).stripTrailingZeros();
            text = exact.setScale(Math.max(1, exact.scale())).toPlainString();
        }
        return ascii(text, out, at);
    }

    static int date(long days, byte[] out, int at) {
        LocalDate date = LocalDate.ofEpochDay(days);
        if (date.getYear() < 0 || date.getYear() > 9999) {
            return ascii(date.toString(), out, at);
        }
        long digits = eightDigits(date.getYear() * 10_000L + date.getMonthValue() * 100L + date.getDayOfMonth());
        Words.put(out, at, (digits & 0xFFFFFFFFL) | (digits >>> 32 & 0xFFFF) << 40 | 0x2D30302D30303030L);
        Words.put(out, at + 8, digits >>> 48 | 0x3030);
        return at + 10;
    }

    /** Always writes the seconds, and their fraction in groups of three digits. */
    static int time(TimeType type, long ticks, byte[] out, int from) {
        boolean fine = type.digits() > 6;
        long seconds = fine ? Math.floorDiv(ticks, 1_000_000_000L) : Math.floorDiv(ticks, 1_000_000L);
        long nanos = fine ? ticks - seconds * 1_000_000_000L : (ticks - seconds * 1_000_000L) * 1000;
        long days = Math.floorDiv(seconds, (long) IsoText.SECONDS_PER_DAY);
        int second = (int) (seconds - days * IsoText.SECONDS_PER_DAY);
        int at = from;
        if (type.kind() != TimeType.Kind.TIME) {
            at = date(days, out, at);
            out[at++] = 'T';
        }
        long digits = eightDigits(second / 3600 * 1_000_000L + second / 60 % 60 * 1000L + second % 60);
        Words.put(out, at, digits | 0x30303A30303A3030L);
        at += 8;
        if (nanos != 0) {
            unsigned(1_000_000_000L + nanos, out, at);
            out[at] = '.';
            at += nanos % 1_000_000 == 0 ? 4 : nanos % 1000 == 0 ? 7 : 10;
        }
        out[at] = 'Z';
        return type.kind() == TimeType.Kind.INSTANT ? at + 1 : at;
    }

    static int bool(long value, byte[] out, int at) {
        Words.put(out, at, FALSE ^ (-value & (FALSE ^ TRUE)));
        return at + 5 - (int) value;
    }

    private static int unsigned(long value, byte[] out, int at) {
        if (value >= EIGHT_DIGITS) {
            int end = unsigned(value / EIGHT_DIGITS, out, at);
            Words.put(out, end, eightDigits(value % EIGHT_DIGITS) | Digits.ZEROS);
            return end + 8;
        }
        long digits = eightDigits(value);
        int leadingZeros = Long.numberOfTrailingZeros(digits | 1L << 56) >>> 3;
        Words.put(out, at, (digits | Digits.ZEROS) >>> (leadingZeros << 3));
        return at + 8 - leadingZeros;
    }

    /** Spreads a number below 100,000,000 over eight bytes, halving the groups of digits three times. */
    private static long eightDigits(long value) {
        long front = (value * 109_951_163L) >>> 40;
        long fours = front | (value - front * 10_000) << 32;
        long hundreds = ((fours * 10_486) >>> 20) & 0x0000007F0000007FL;
        long pairs = hundreds | (fours - hundreds * 100) << 16;
        long tens = ((pairs * 103) >>> 10) & 0x000F000F000F000FL;
        return tens | (pairs - tens * 10) << 8;
    }

    private static int ascii(String text, byte[] out, int at) {
        for (int i = 0; i < text.length(); i++) {
            out[at + i] = (byte) text.charAt(i);
        }
        return at + text.length();
    }
}
