package dev.schemas.parquet.internal.write;

import dev.schemas.parquet.internal.layout.Entries;
import dev.schemas.parquet.internal.layout.LittleEndian;
import dev.schemas.parquet.internal.layout.Physical;
import dev.schemas.parquet.internal.layout.StoredAs;
import java.util.List;

/** Writes values in the plain encoding. */
final class PlainEncoder {
    private PlainEncoder() {}

    static void write(StoredAs storedAs, List<Dense> parts, PageBuffer buffer) {
        if (storedAs.physical() == Physical.BOOLEAN) {
            booleans(parts, buffer);
            return;
        }
        for (Dense part : parts) {
            int at = buffer.extend(part.plainBytes(storedAs));
            if (!(part instanceof Dense.Numbers numbers)) {
                bytes(((Dense.Bytes) part).entries(), part.count(), storedAs.width() == 0, buffer.bytes(), at);
            } else if (storedAs.width() == Long.BYTES) {
                LittleEndian.view(buffer.bytes(), at, part.count() * Long.BYTES)
                        .asLongBuffer()
                        .put(numbers.values(), 0, part.count());
            } else {
                ints(numbers.values(), part.count(), buffer.bytes(), at);
            }
        }
    }

    private static void ints(long[] values, int count, byte[] out, int at) {
        for (int i = 0; i < count; i++) {
            LittleEndian.putInt(out, at + 4 * i, (int) values[i]);
        }
    }

    private static void bytes(Entries entries, int count, boolean withLengths, byte[] out, int from) {
        byte[] data = entries.data();
        int at = from;
        for (int i = 0; i < count; i++) {
            int start = entries.from(i);
            int length = entries.length(i);
            LittleEndian.putInt(out, at, length);
            at += withLengths ? 4 : 0;
            if (length <= 16 && start + 16 <= data.length) {
                LittleEndian.putLong(out, at, LittleEndian.getLong(data, start));
                LittleEndian.putLong(out, at + 8, LittleEndian.getLong(data, start + 8));
            } else {
                System.arraycopy(data, start, out, at, length);
            }
            at += length;
        }
    }

    private static void booleans(List<Dense> parts, PageBuffer buffer) {
        int at = buffer.extend((parts.stream().mapToLong(Dense::count).sum() + 7) / 8);
        byte[] out = buffer.bytes();
        long word = 0;
        int bits = 0;
        for (Dense part : parts) {
            long[] values = ((Dense.Numbers) part).values();
            for (int i = 0, count = part.count(); i < count; i++) {
                word |= values[i] << bits;
                if (++bits == Long.SIZE) {
                    LittleEndian.putLong(out, at, word);
                    at += Long.BYTES;
                    word = 0;
                    bits = 0;
                }
            }
        }
        LittleEndian.putLong(out, at, word);
    }
}
