package dev.schemas.internal.aggregate;

import dev.schemas.vector.LongVector;
import dev.schemas.vector.Vector;
import dev.schemas.vector.VectorBuilder;
import java.util.Arrays;

/** Counts values. */
final class Counts implements Accumulator {
    private long[] counts = new long[0];

    @Override
    public void grow(int groupCount) {
        if (groupCount > counts.length) {
            counts = Arrays.copyOf(counts, VectorBuilder.grown(counts.length, groupCount));
        }
    }

    @Override
    public void add(int[] groups, Vector values) {
        boolean[] nulls = values.nulls();
        for (int row = 0; row < values.size(); row++) {
            counts[groups[row]] += nulls != null && nulls[row] ? 0 : 1;
        }
    }

    @Override
    public void merge(int[] groups, Vector states) {
        LongVector others = states.asLongs();
        for (int row = 0; row < others.size(); row++) {
            counts[groups[row]] += others.isNull(row) ? 0 : others.get(row);
        }
    }

    @Override
    public Vector states(int from, int to) {
        return new LongVector(to - from, Arrays.copyOfRange(counts, from, to), null);
    }

    @Override
    public Vector running(Vector values, int[] starts) {
        long[] sofar = new long[values.size()];
        for (int run = 0; run + 1 < starts.length; run++) {
            long count = 0;
            for (int row = starts[run]; row < starts[run + 1]; row++) {
                count += values.isNull(row) ? 0 : 1;
                sofar[row] = count;
            }
        }
        return new LongVector(sofar.length, sofar, null);
    }

    @Override
    public long bytes() {
        return 8L * counts.length;
    }
}
