package dev.schemas.text;

import dev.schemas.vector.Decimals;
import dev.schemas.vector.Words;

/** Reads decimal digits, eight at a time. A negative result means that the bytes are not what was asked for. */
final class Digits {
    static final long ZEROS = 0x3030303030303030L;

    /** Stands for the decimal mark where no value with a mark may be taken; valid UTF-8 never holds this byte. */
    static final byte NO_MARK = (byte) 0xFF;

    /** How many low bits of the result of {@link #withFraction} count the digits after the mark. */
    static final int SCALE_BITS = 5;

    private static final long PAST_NINE = 0x7676767676767676L;
    private static final int MOST_SCALED_DIGITS = 17;

    private Digits() {}

    /** Reads 1 to 18 digits. */
    static long whole(byte[] data, int from, int to) {
        int length = to - from;
        return length > 0 && length <= 8 ? inWord(Words.getPadded(data, from), length) : many(data, from, to);
    }

    /** Reads the first 1 to 8 bytes of a word. */
    static long inWord(long word, int length) {
        long digits = (word ^ ZEROS) << (64 - 8 * length);
        return notDigits(digits) != 0 ? -1 : valueOf(digits);
    }

    /** Joins eight bytes that each hold 0 to 9. */
    static long valueOf(long digits) {
        long pairs = ((digits * (10 * 256 + 1)) >>> 8) & 0x00FF00FF00FF00FFL;
        long fours = ((pairs * (100 * 65536 + 1)) >>> 16) & 0x0000FFFF0000FFFFL;
        return (fours * (10000 * (1L << 32) + 1)) >>> 32;
    }

    /** Reads up to 17 digits that may have a mark among them: their value, shifted left to make room for the scale. */
    static long withFraction(byte[] data, int from, int to, byte mark) {
        int length = to - from;
        if (length <= 0 || length > 8) {
            return longWithFraction(data, from, to, mark);
        }
        long word = Words.getPadded(data, from);
        int before = Long.numberOfTrailingZeros(notDigits(word ^ ZEROS)) >>> 3;
        if (before >= length) {
            return inWord(word, length) << SCALE_BITS;
        }
        if ((byte) (word >>> (before << 3)) != mark || mark == NO_MARK || length == 1) {
            return -1;
        }
        long front = ~(-1L << (before << 3));
        return inWord((word & front) | (word >>> 8 & ~front), length - 1) << SCALE_BITS | (length - 1 - before);
    }

    static int scaleOf(long withFraction) {
        return (int) withFraction & ((1 << SCALE_BITS) - 1);
    }

    private static long longWithFraction(byte[] data, int from, int to, byte mark) {
        if (to <= from || to - from > MOST_SCALED_DIGITS) {
            return -1;
        }
        int at = from + (Long.numberOfTrailingZeros(notDigits(Words.get(data, from) ^ ZEROS)) >>> 3);
        while (at < to && data[at] >= '0' && data[at] <= '9') {
            at++;
        }
        long front = whole(data, from, at);
        if (at == to) {
            return front << SCALE_BITS;
        }
        long back = whole(data, at + 1, to);
        if (data[at] != mark || mark == NO_MARK || (front | back) < 0) {
            return -1;
        }
        int scale = to - at - 1;
        return (front * Decimals.powerOfTen(scale) + back) << SCALE_BITS | scale;
    }

    private static long many(byte[] data, int from, int to) {
        int length = to - from;
        if (length <= 0 || length > 18) {
            return -1;
        }
        int first = ((length - 1) & 7) + 1;
        long value = inWord(Words.get(data, from), first);
        long signs = value;
        for (int at = from + first; at < to; at += 8) {
            long next = inWord(Words.get(data, at), 8);
            signs |= next;
            value = value * 100_000_000 + next;
        }
        return signs < 0 ? -1 : value;
    }

    /** Sets the high bit of the first byte above nine, and perhaps of later bytes. */
    static long notDigits(long digits) {
        return ((digits + PAST_NINE) | digits) & Words.HIGH_BITS;
    }

    /** Returns 1 if the text starts with a minus sign, else 0. */
    static int minus(byte[] data, int from, int to) {
        return from < to ? (((data[from] & 0xFF) ^ '-') - 1) >>> 31 : 0;
    }
}
