package dev.schemas.internal.aggregate;

import dev.schemas.batch.Batch;
import dev.schemas.expr.Op;
import dev.schemas.internal.key.SortWords;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.Vector;
import dev.schemas.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Keeps one value of any type for each group: the first, the last, the least or the greatest. Its state is that value. */
final class KeptValues implements Accumulator {
    private static final int SLACK = 2 * Batch.TARGET_ROWS;

    private final Type type;
    private final Op rule;
    /** Values that were kept at some time; each group points into one of these. */
    private final List<Vector> stores = new ArrayList<>();
    /** For each group, the store's index plus one and the row in it; zero for no value. */
    private int[] places = new int[0];

    /** For the least and the greatest, the leading sort word of each group's value, which settles most comparisons. */
    private long[] words = new long[0];

    private int groupCount;
    private long storedValues;
    private long storedBytes;

    KeptValues(Type type, Op rule) {
        this.type = type;
        this.rule = rule;
    }

    @Override
    public void grow(int groupCount) {
        this.groupCount = Math.max(this.groupCount, groupCount);
        if (2L * groupCount > places.length) {
            places = Arrays.copyOf(places, VectorBuilder.grown(places.length, 2L * groupCount));
            words = rule == Op.MIN || rule == Op.MAX ? Arrays.copyOf(words, places.length / 2) : words;
        }
    }

    @Override
    public void add(int[] groups, Vector values) {
        Vector flat = values.flat();
        stores.add(flat);
        int store = stores.size();
        long[] leading = rule == Op.MIN || rule == Op.MAX ? SortWords.leading(flat, rule == Op.MAX) : null;
        for (int row = 0; row < flat.size(); row++) {
            int group = groups[row];
            if (!flat.isNull(row)
                    && (places[2 * group] == 0
                            || (leading == null ? rule == Op.LAST : beats(flat, row, leading[row], group)))) {
                places[2 * group] = store;
                places[2 * group + 1] = row;
                if (leading != null) {
                    words[group] = leading[row];
                }
            }
        }
        storedValues += flat.size();
        storedBytes += flat.bytes();
        if (storedValues > 2L * groupCount + SLACK) {
            compact();
        }
    }

    private boolean beats(Vector values, int row, long word, int group) {
        if (word != words[group]) {
            return word < words[group];
        }
        Vector kept = stores.get(places[2 * group] - 1);
        int keptRow = places[2 * group + 1];
        int order = values instanceof BytesVector bytes
                ? bytes.compare(row, kept.asBytes(), keptRow)
                : values.asWideDecimals().compare(row, kept.asWideDecimals(), keptRow);
        return rule == Op.MIN ? order < 0 : order > 0;
    }

    private void compact() {
        Vector kept = states(0, groupCount);
        stores.clear();
        stores.add(kept);
        for (int group = 0; group < groupCount; group++) {
            places[2 * group] = Math.min(1, places[2 * group]);
            places[2 * group + 1] = group;
        }
        storedValues = groupCount;
        storedBytes = kept.bytes();
    }

    @Override
    public void merge(int[] groups, Vector states) {
        add(groups, states);
    }

    @Override
    public Vector states(int from, int to) {
        VectorBuilder out = VectorBuilder.of(type, to - from);
        for (int at = 2 * from; at < 2 * to; at += 2) {
            if (places[at] == 0) {
                out.appendNull();
            } else {
                out.appendRange(stores.get(places[at] - 1), places[at + 1], places[at + 1] + 1);
            }
        }
        return out.build();
    }

    @Override
    public long bytes() {
        return 4L * places.length + 8L * words.length + storedBytes;
    }
}
