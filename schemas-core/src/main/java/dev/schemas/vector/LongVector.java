package dev.schemas.vector;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Booleans, integers, dates, times and decimals of up to 18 digits. */
public final class LongVector extends Vector {
    private final long[] values;

    public LongVector(int size, long[] values, boolean @Nullable [] nulls) {
        super(size, nulls);
        Objects.checkFromToIndex(0, size, values.length);
        this.values = values;
    }

    /** Returns the array itself, which may be longer than the vector and must not be changed. */
    public long[] values() {
        return values;
    }

    public long get(int row) {
        return values[row];
    }

    @Override
    public LongVector gather(int[] rows, int count) {
        long[] out = new long[count];
        boolean gaps = Selections.gather(values, rows, out);
        return new LongVector(count, out, gaps || nulls != null ? gatherNulls(rows, count) : null);
    }

    @Override
    public LongVector withNulls(boolean @Nullable [] mask) {
        return new LongVector(size, values, mask);
    }

    @Override
    public long bytes() {
        return 8L * values.length + maskBytes();
    }
}
