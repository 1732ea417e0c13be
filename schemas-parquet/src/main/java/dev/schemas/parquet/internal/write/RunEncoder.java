package dev.schemas.parquet.internal.write;

import dev.schemas.parquet.internal.layout.LittleEndian;
import java.util.Arrays;
import org.apache.parquet.column.values.bitpacking.ByteBitPackingLE;
import org.apache.parquet.column.values.bitpacking.BytePacker;

/** Writes levels and dictionary indexes as runs of repeated and of bit-packed numbers. */
final class RunEncoder {
    /** Readers expect packed runs whose header is one byte, as parquet-java writes them. */
    private static final int LONGEST_PACKED = 63 * 8;

    private RunEncoder() {}

    /** Writes numbers from an array that has room for eight more. */
    static void write(int[] values, int count, int width, PageBuffer buffer) {
        // A shorter repeat would not pay for breaking up the packed run around it.
        int shortest = Math.max(8, 64 / width);
        int packedFrom = 0;
        int at = 0;
        while (at + shortest <= count) {
            int value = values[at];
            int end = at;
            if (((value ^ values[at + 1]) | (value ^ values[at + shortest / 2]) | (value ^ values[at + shortest - 1]))
                    == 0) {
                int differs = Arrays.mismatch(values, at, count - 1, values, at + 1, count);
                end = differs < 0 ? count : at + differs + 1;
            }
            if (end - at >= shortest) {
                writePacked(values, packedFrom, at, width, buffer);
                writeRepeated(value, end - at, width, buffer);
                packedFrom = end;
                at = end;
            } else {
                at += 8;
            }
        }
        Arrays.fill(values, count, count + 8, 0);
        writePacked(values, packedFrom, count, width, buffer);
    }

    static void writeRepeated(int value, int count, int width, PageBuffer buffer) {
        long header = 2L * count;
        for (; header >= 0x80; header >>>= 7) {
            buffer.writeByte((int) header | 0x80);
        }
        buffer.writeByte((int) header);
        int at = buffer.extend((width + 7) / 8);
        LittleEndian.putInt(buffer.bytes(), at, value);
    }

    private static void writePacked(int[] values, int from, int to, int width, PageBuffer buffer) {
        BytePacker packer = ByteBitPackingLE.factory.newBytePacker(width);
        for (int start = from; start < to; start += LONGEST_PACKED) {
            int groups = (Math.min(LONGEST_PACKED, to - start) + 7) / 8;
            buffer.writeByte(2 * groups + 1);
            int at = buffer.extend((long) groups * width);
            for (int group = 0; group < groups; group++) {
                packer.pack8Values(values, start + 8 * group, buffer.bytes(), at + group * width);
            }
        }
    }
}
