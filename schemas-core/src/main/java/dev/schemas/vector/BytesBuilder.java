package dev.schemas.vector;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.error.Misfit;
import java.util.Arrays;

/** Builds a {@link BytesVector}. */
public final class BytesBuilder extends VectorBuilder {
    private byte[] data;
    private int[] offsets;

    public BytesBuilder(int capacity) {
        this(capacity, (int) Math.min(8L * capacity, 1 << 20));
    }

    public BytesBuilder(int capacity, int byteCapacity) {
        data = new byte[byteCapacity];
        offsets = new int[capacity + 1];
    }

    /** Returns the length of all values so far. */
    public int byteLength() {
        return offsets[size];
    }

    public void append(byte[] bytes, int from, int to) {
        reserve(1, to - from);
        int end = offsets[size];
        System.arraycopy(bytes, from, data, end, to - from);
        offsets[++size] = end + to - from;
    }

    public void append(byte[] bytes) {
        append(bytes, 0, bytes.length);
    }

    /**
     * Appends text as UTF-8.
     *
     * @throws Misfit if it holds half of a surrogate pair, which UTF-8 cannot express
     */
    public void append(String text) {
        int length = text.length();
        reserve(1, length);
        byte[] out = data;
        int end = offsets[size];
        int bits = 0;
        for (int i = 0; i < length; i++) {
            char c = text.charAt(i);
            bits |= c;
            out[end + i] = (byte) c;
        }
        if (bits < 0x80) {
            offsets[++size] = end + length;
        } else if (bits >= Character.MIN_SURROGATE
                && text.codePoints().anyMatch(c -> Character.getType(c) == Character.SURROGATE)) {
            throw new Misfit(text, "holds half of a surrogate pair, so it is not valid Unicode");
        } else {
            append(text.getBytes(UTF_8));
        }
    }

    @Override
    public BytesVector build() {
        return new BytesVector(size, data, offsets, mask());
    }

    @Override
    void appendPlaceholder() {
        append(data, 0, 0);
    }

    @Override
    void appendValues(Vector source, int from, int to) {
        BytesVector bytes = source.asBytes();
        int[] sourceOffsets = bytes.offsets();
        int start = sourceOffsets[from];
        reserve(to - from, sourceOffsets[to] - start);
        int end = offsets[size];
        System.arraycopy(bytes.data(), start, data, end, sourceOffsets[to] - start);
        for (int i = 1; i <= to - from; i++) {
            offsets[size + i] = end + (sourceOffsets[from + i] - start);
        }
    }

    private void reserve(int values, int bytes) {
        if (values >= offsets.length - size) {
            offsets = Arrays.copyOf(offsets, grown(offsets.length, 1L + size + values));
        }
        if (bytes > data.length - offsets[size]) {
            data = Arrays.copyOf(data, grown(data.length, (long) offsets[size] + bytes));
        }
    }
}
