package dev.schemas.parquet.internal.layout;

/** A quick hash of byte strings, for tables that compare the bytes on a match. */
public final class Hashing {
    private static final long MIXER = 0x9E3779B97F4A7C15L;

    private Hashing() {}

    public static long bytes(long seed, byte[] data, int from, int length) {
        long hash = seed + length;
        int at = from;
        int end = from + length;
        for (; at + 8 < end; at += 8) {
            hash = number(hash + LittleEndian.getLong(data, at));
        }
        return number(hash + tail(data, at, end - at));
    }

    /** Returns up to eight bytes as one number. */
    public static long tail(byte[] data, int from, int length) {
        if (length > 0 && from + 8 <= data.length) {
            return LittleEndian.getLong(data, from) << (64 - 8 * length);
        }
        long word = 0;
        for (int i = 0; i < length; i++) {
            word = word >>> 8 | (long) data[from + i] << 56;
        }
        return word;
    }

    /** Mixes a number so that its high bits depend on all of it. No two numbers give the same result. */
    public static long number(long value) {
        long mixed = (value ^ value >>> 32) * MIXER;
        return (mixed ^ mixed >>> 29) * MIXER;
    }
}
