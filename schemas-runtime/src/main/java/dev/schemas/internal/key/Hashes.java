package dev.schemas.internal.key;

import dev.schemas.vector.BytesVector;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Vector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;

/** Hashes that agree with {@link KeyTable}'s equality. They hold within one release, and are never stored. */
public final class Hashes {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Hashes() {}

    /** Hashes each row's key. Different seeds give unrelated hashes. */
    public static long[] of(List<Vector> keys, int size, long seed) {
        long[] hashes = new long[size];
        Arrays.fill(hashes, mix(seed + 1));
        for (Vector part : KeyParts.of(keys)) {
            Vector flat = part.flat();
            for (int row = 0; row < size; row++) {
                long value;
                if (flat.isNull(row)) {
                    value = ColumnTable.GOLDEN_RATIO;
                } else if (flat instanceof BytesVector bytes) {
                    value = of(bytes.data(), bytes.offsets()[row], bytes.offsets()[row + 1]);
                } else {
                    value = ((LongVector) flat).get(row);
                }
                hashes[row] = mix(hashes[row] + value);
            }
        }
        return hashes;
    }

    /** Spreads every bit of a value over all bits of the result. */
    public static long mix(long value) {
        long mixed = (value ^ value >>> 32) * ColumnTable.GOLDEN_RATIO;
        mixed = (mixed ^ mixed >>> 29) * ColumnTable.GOLDEN_RATIO;
        return mixed ^ mixed >>> 32;
    }

    static long of(byte[] bytes, int from, int to) {
        long hash = (long) to - from;
        int at = from;
        for (; at + 8 < to; at += 8) {
            hash = (hash ^ (long) LONGS.get(bytes, at)) * ColumnTable.GOLDEN_RATIO;
            hash ^= hash >>> 32;
        }
        return mix(hash * 31 + word(bytes, at, to - at));
    }

    /** Reads up to eight bytes, the first as the lowest. */
    static long word(byte[] bytes, int from, int length) {
        if (length > 0 && from + 8 <= bytes.length) {
            return (long) LONGS.get(bytes, from) & -1L >>> (64 - 8 * length);
        }
        long word = 0;
        for (int i = 0; i < length; i++) {
            word |= (bytes[from + i] & 0xFFL) << (8 * i);
        }
        return word;
    }
}
