package dev.schemas.internal.aggregate;

import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Selections;
import dev.schemas.vector.StructVector;
import dev.schemas.vector.Vector;
import dev.schemas.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** States of a few longs each, side by side so that a group takes one cache line. The first long counts the values. */
abstract class WordStates implements Accumulator {
    private final int width;
    long[] words = new long[0];

    WordStates(int width) {
        this.width = width;
    }

    static RowType stateType(int width) {
        return new RowType(IntStream.range(0, width)
                .mapToObj(i -> Field.required("word" + i, Scalar.INT64))
                .toList());
    }

    static long[] word(Vector states, int index) {
        return states.asStructs().child(index).asLongs().values();
    }

    /** Returns the mask of the states that hold fewer than {@code least} values. */
    static boolean @Nullable [] fewerThan(int least, Vector states) {
        long[] counts = word(states, 0);
        boolean[] mask = new boolean[states.size()];
        for (int row = 0; row < mask.length; row++) {
            mask[row] = counts[row] < least;
        }
        return Selections.any(mask, mask.length) ? mask : null;
    }

    /** Merges a state of at least one value, whose words are at {@code row} of {@code other}, into the one at {@code at}. */
    abstract void merge(int at, long[][] other, int row);

    @Override
    public final void grow(int groupCount) {
        if ((long) groupCount * width > words.length) {
            words = Arrays.copyOf(words, VectorBuilder.grown(words.length, (long) groupCount * width));
        }
    }

    @Override
    public final void merge(int[] groups, Vector states) {
        long[][] other = wordsOf(states);
        for (int row = 0; row < states.size(); row++) {
            if (!states.isNull(row) && other[0][row] > 0) {
                merge(groups[row] * width, other, row);
            }
        }
    }

    @Override
    public final Vector states(int from, int to) {
        List<Vector> columns = new ArrayList<>();
        for (int i = 0; i < width; i++) {
            long[] column = new long[to - from];
            for (int group = from; group < to; group++) {
                column[group - from] = words[group * width + i];
            }
            columns.add(new LongVector(column.length, column, null));
        }
        return new StructVector(to - from, columns, null);
    }

    @Override
    public final Vector running(Vector values, int[] starts) {
        grow(values.size());
        add(Selections.range(0, values.size()), values);
        Vector states = states(0, values.size());
        long[][] each = wordsOf(states);
        for (int run = 0; run + 1 < starts.length; run++) {
            Arrays.fill(words, 0, Math.min(width, words.length), 0);
            for (int row = starts[run]; row < starts[run + 1]; row++) {
                if (each[0][row] > 0) {
                    merge(0, each, row);
                }
                for (int i = 0; i < each.length; i++) {
                    each[i][row] = words[i];
                }
            }
        }
        return states;
    }

    private long[][] wordsOf(Vector states) {
        return IntStream.range(0, width).mapToObj(i -> word(states, i)).toArray(long[][]::new);
    }

    @Override
    public final long bytes() {
        return 8L * words.length;
    }
}
