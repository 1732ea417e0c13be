package dev.schemas.vector;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Floats and doubles. */
public final class DoubleVector extends Vector {
    private final double[] values;

    public DoubleVector(int size, double[] values, boolean @Nullable [] nulls) {
        super(size, nulls);
        Objects.checkFromToIndex(0, size, values.length);
        this.values = values;
    }

    /** Returns the array itself, which may be longer than the vector and must not be changed. */
    public double[] values() {
        return values;
    }

    public double get(int row) {
        return values[row];
    }

    @Override
    public DoubleVector gather(int[] rows, int count) {
        double[] out = new double[count];
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            out[i] = row < 0 ? 0 : values[row];
        }
        return new DoubleVector(count, out, gatherNulls(rows, count));
    }

    @Override
    public DoubleVector withNulls(boolean @Nullable [] mask) {
        return new DoubleVector(size, values, mask);
    }

    @Override
    public long bytes() {
        return 8L * values.length + maskBytes();
    }
}
