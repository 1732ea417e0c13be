package dev.schemas.parquet.internal.write;

import dev.schemas.error.JobException;
import dev.schemas.parquet.internal.layout.LittleEndian;
import java.util.Arrays;

/** The body of the page that a thread is encoding, and the scratch space that goes with it. */
final class PageBuffer {
    private byte[] bytes = new byte[0];
    private int length;
    private int[] numbers = new int[0];
    private byte[] compressed = new byte[0];

    byte[] bytes() {
        return bytes;
    }

    int length() {
        return length;
    }

    void clear() {
        length = 0;
    }

    /** Adds room for more bytes, with padding after it, and returns where it starts. The array may change. */
    int extend(long more) {
        int start = length;
        if (start + more > Integer.MAX_VALUE / 2) {
            throw new JobException("one batch holds more than 1 GiB in a column, which is too much for a Parquet page");
        }
        length += (int) more;
        if (length + LittleEndian.PADDING > bytes.length) {
            bytes = Arrays.copyOf(bytes, length + length / 2 + LittleEndian.PADDING);
        }
        return start;
    }

    void writeByte(int value) {
        int at = extend(1);
        bytes[at] = (byte) value;
    }

    /** Returns an array for {@code count} numbers, with room to round them up to a group of eight. */
    int[] numbers(int count) {
        if (numbers.length < count + 8) {
            numbers = new int[count + count / 2 + 8];
        }
        return numbers;
    }

    byte[] compressed(int capacity) {
        if (compressed.length < capacity) {
            compressed = new byte[capacity + capacity / 4];
        }
        return compressed;
    }
}
