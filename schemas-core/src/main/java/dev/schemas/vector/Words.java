package dev.schemas.vector;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Works on eight bytes at once, as a long whose lowest byte is the first. */
public final class Words {
    public static final long ONES = 0x0101010101010101L;
    public static final long HIGH_BITS = 0x8080808080808080L;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Words() {}

    /** Reads eight bytes that all lie within the array. */
    public static long get(byte[] data, int at) {
        return (long) LONGS.get(data, at);
    }

    /** Reads eight bytes; those past the end of the array are zero. */
    public static long getPadded(byte[] data, int at) {
        return at <= data.length - Long.BYTES ? get(data, at) : tail(data, at);
    }

    public static void put(byte[] data, int at, long word) {
        LONGS.set(data, at, word);
    }

    /** Returns a word that has one byte eight times. */
    public static long repeat(int value) {
        return (value & 0xFFL) * ONES;
    }

    /** Sets the high bit of exactly those bytes in which two words are equal. */
    public static long equalBytes(long a, long b) {
        long difference = a ^ b;
        return ~(((difference & ~HIGH_BITS) + ~HIGH_BITS) | difference) & HIGH_BITS;
    }

    /** Returns the mask of the first 0 to 8 bytes. */
    public static long firstBytes(int count) {
        return ~(-1L << (count << 2) << (count << 2));
    }

    /** Copies bytes, and may overwrite up to sixteen more after them, for which {@code out} must have room. */
    public static void copy(byte[] data, int from, byte[] out, int at, int length) {
        if (length <= 16 && from <= data.length - 16) {
            copyTwo(data, from, out, at);
        } else {
            System.arraycopy(data, from, out, at, length);
        }
    }

    /** Copies sixteen bytes. */
    public static void copyTwo(byte[] data, int from, byte[] out, int at) {
        put(out, at, get(data, from));
        put(out, at + 8, get(data, from + 8));
    }

    /** Tells whether every slice lies within so many words, and all those words within the array. */
    public static boolean fit(byte[] data, int[] starts, int[] ends, int count, int words) {
        int bytes = 8 * words;
        int lastStart = data.length - bytes;
        int signs = 0;
        for (int row = 0; row < count; row++) {
            signs |= (bytes - ends[row] + starts[row]) | (lastStart - starts[row]);
        }
        return signs >= 0;
    }

    private static long tail(byte[] data, int at) {
        long word = 0;
        for (int i = data.length - 1; i >= at; i--) {
            word = word << 8 | (data[i] & 0xFF);
        }
        return word;
    }
}
