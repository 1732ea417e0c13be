package dev.schemas.vector;

import java.util.Arrays;

/** Builds a {@link DoubleVector}. */
public final class DoubleBuilder extends VectorBuilder {
    private double[] values;

    public DoubleBuilder(int capacity) {
        values = new double[capacity];
    }

    public void append(double value) {
        reserve(1);
        values[size++] = value;
    }

    @Override
    public DoubleVector build() {
        return new DoubleVector(size, values, mask());
    }

    @Override
    void appendPlaceholder() {
        append(0);
    }

    @Override
    void appendValues(Vector source, int from, int to) {
        reserve(to - from);
        System.arraycopy(source.asDoubles().values(), from, values, size, to - from);
    }

    private void reserve(int more) {
        if (more > values.length - size) {
            values = Arrays.copyOf(values, grown(values.length, (long) size + more));
        }
    }
}
