package dev.schemas.internal.function;

import java.util.Arrays;

/** Walks and searches UTF-8 where it lies. A range runs from {@code from} up to {@code to}. */
final class CodePoints {
    private CodePoints() {}

    /** Returns where the code point after the one at {@code at} begins. */
    static int next(byte[] data, int at, int to) {
        int next = at + 1;
        while (next < to && continues(data[next])) {
            next++;
        }
        return next;
    }

    /** Returns where the code point that ends at {@code at} begins. */
    static int previous(byte[] data, int from, int at) {
        int previous = at - 1;
        while (previous > from && continues(data[previous])) {
            previous--;
        }
        return previous;
    }

    /** Returns where the code point at an index begins, or the nearest end. A negative index counts from the end. */
    static int locate(byte[] data, int from, int to, long index) {
        int at = index < 0 ? to : from;
        for (long left = index; left > 0 && at < to; left--) {
            at = next(data, at, to);
        }
        for (long left = index; left < 0 && at > from; left++) {
            at = previous(data, from, at);
        }
        return at;
    }

    static int count(byte[] data, int from, int to) {
        int count = 0;
        for (int i = from; i < to; i++) {
            count += continues(data[i]) ? 0 : 1;
        }
        return count;
    }

    /** Returns the one code point that the range holds. */
    static int decode(byte[] data, int from, int to) {
        int value = data[from] >= 0 ? data[from] : data[from] & 0x7F >> Math.min(to - from, 7);
        for (int i = from + 1; i < to; i++) {
            value = value << 6 | (data[i] & 0x3F);
        }
        return value;
    }

    /** Returns where a text first occurs in the range, or -1. */
    static int find(byte[] data, int from, int to, byte[] wanted, int wantedFrom, int wantedTo) {
        int length = wantedTo - wantedFrom;
        if (length == 0) {
            return from;
        }
        byte first = wanted[wantedFrom];
        for (int at = from; at <= to - length; at++) {
            if (data[at] == first
                    && (length == 1 || Arrays.equals(data, at, at + length, wanted, wantedFrom, wantedTo))) {
                return at;
            }
        }
        return -1;
    }

    private static boolean continues(byte unit) {
        return (unit & 0xC0) == 0x80;
    }
}
