package dev.schemas.record;

import dev.schemas.text.Utf8;
import dev.schemas.vector.BytesVector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Makes the strings of a flat column, which is most of the cost of making records. */
final class Strings {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int SLOT_BITS = 8;

    /** The misses after which a column is taken to have too many different values to share them. */
    private static final int PATIENCE = 128;

    /** In a shorter column, such as a wide record has, finding out costs more than sharing saves. */
    private static final int WORTH_SHARING = 8 * PATIENCE;

    private Strings() {}

    static void decodeInto(@Nullable Object[] out, BytesVector text) {
        byte[] data = text.data();
        int[] offsets = text.offsets();
        boolean[] nulls = text.nulls();
        boolean ascii = Utf8.isAscii(data, offsets[0], offsets[out.length]);
        for (int row = out.length > WORTH_SHARING ? shareShortValues(out, text) : 0; row < out.length; row++) {
            if (nulls == null || !nulls[row]) {
                out[row] = ascii ? ascii(data, offsets[row], offsets[row + 1]) : text.string(row);
            }
        }
    }

    /** Gives equal codes, such as countries, one string, for as long as that pays. Returns the first row left. */
    private static int shareShortValues(@Nullable Object[] out, BytesVector text) {
        byte[] data = text.data();
        int[] offsets = text.offsets();
        boolean[] nulls = text.nulls();
        long[] keys = new long[1 << SLOT_BITS];
        @Nullable Object[] strings = new Object[keys.length];
        int misses = 0;
        for (int row = 0; row < out.length; row++) {
            if (nulls != null && nulls[row]) {
                continue;
            }
            int from = offsets[row];
            int length = offsets[row + 1] - from;
            if (length >= Long.BYTES || from > data.length - Long.BYTES) {
                return row;
            }
            // Up to seven bytes and their count: equal keys are equal values.
            long key = ((long) LONGS.get(data, from) & ((1L << (8 * length)) - 1)) | ((long) length << 56);
            int slot = (int) ((key * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - SLOT_BITS));
            if (keys[slot] != key || strings[slot] == null) {
                if (++misses > PATIENCE + row / 4) {
                    return row;
                }
                keys[slot] = key;
                strings[slot] = text.string(row);
            }
            out[row] = strings[slot];
        }
        return out.length;
    }

    @SuppressWarnings(
            "deprecation") // Exact for ASCII, and unlike the constructors with a charset small enough to inline.
    private static String ascii(byte[] data, int from, int to) {
        return new String(data, 0, from, to - from);
    }
}
