package dev.schemas.vector;

import java.util.Arrays;

/** Builds a {@link LongVector}. */
public final class LongBuilder extends VectorBuilder {
    private long[] values;

    public LongBuilder(int capacity) {
        values = new long[capacity];
    }

    public void append(long value) {
        reserve(1);
        values[size++] = value;
    }

    @Override
    public LongVector build() {
        return new LongVector(size, values, mask());
    }

    @Override
    void appendPlaceholder() {
        append(0);
    }

    @Override
    void appendValues(Vector source, int from, int to) {
        reserve(to - from);
        System.arraycopy(source.asLongs().values(), from, values, size, to - from);
    }

    private void reserve(int more) {
        if (more > values.length - size) {
            values = Arrays.copyOf(values, grown(values.length, (long) size + more));
        }
    }
}
