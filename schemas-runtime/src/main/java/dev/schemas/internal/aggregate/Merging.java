package dev.schemas.internal.aggregate;

import dev.schemas.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Takes states where another accumulator takes values. */
record Merging(Accumulator inner) implements Accumulator {
    @Override
    public void grow(int groupCount) {
        inner.grow(groupCount);
    }

    @Override
    public void add(int[] groups, Vector states) {
        inner.merge(groups, states);
    }

    @Override
    public void merge(int[] groups, Vector states) {
        inner.merge(groups, states);
    }

    @Override
    public Vector states(int from, int to) {
        return inner.states(from, to);
    }

    @Override
    public long bytes() {
        return inner.bytes();
    }

    @Override
    public @Nullable Holding holding() {
        return inner.holding();
    }

    @Override
    public void countInto(long[] counts) {
        inner.countInto(counts);
    }
}
