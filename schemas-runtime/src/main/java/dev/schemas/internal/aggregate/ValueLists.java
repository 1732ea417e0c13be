package dev.schemas.internal.aggregate;

import dev.schemas.internal.key.Buckets;
import dev.schemas.internal.key.KeyTable;
import dev.schemas.type.Type;
import dev.schemas.vector.DoubleBuilder;
import dev.schemas.vector.ListVector;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Vector;
import dev.schemas.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists each group's values, or its distinct values, in the order in which they came. Its state is that list. */
final class ValueLists implements Accumulator {
    private final Type element;
    private final @Nullable KeyTable seen;
    private final List<Vector> parts = new ArrayList<>();
    private int[] owners = new int[0];
    private int size;
    private int groupCount;
    private long partBytes;
    private @Nullable ListVector lists;

    ValueLists(Type element, boolean distinct) {
        this.element = element;
        this.seen = distinct ? new KeyTable() : null;
    }

    @Override
    public void grow(int groupCount) {
        if (groupCount > this.groupCount) {
            this.groupCount = groupCount;
            lists = null;
        }
    }

    @Override
    public void add(int[] groups, Vector values) {
        int count = values.size();
        int next = seen == null ? 0 : seen.size();
        int[] ids = seen == null
                ? null
                : seen.add(
                        List.of(
                                new LongVector(
                                        count,
                                        Arrays.stream(groups, 0, count)
                                                .asLongStream()
                                                .toArray(),
                                        null),
                                values),
                        count);
        if (count > owners.length - size) {
            owners = Arrays.copyOf(owners, VectorBuilder.grown(owners.length, (long) size + count));
        }
        int[] kept = new int[count];
        int keptCount = 0;
        for (int row = 0; row < count; row++) {
            if (ids == null || ids[row] == next) {
                next++;
                if (!values.isNull(row)) {
                    kept[keptCount++] = row;
                    owners[size++] = groups[row];
                }
            }
        }
        if (keptCount > 0) {
            Vector part = (keptCount == count ? values : values.gather(kept, keptCount)).flat();
            parts.add(part);
            partBytes += part.bytes();
            lists = null;
        }
    }

    @Override
    public void merge(int[] groups, Vector states) {
        ListVector others = states.asLists();
        int[] elementGroups = new int[others.elements().size()];
        for (int row = 0; row < others.size(); row++) {
            Arrays.fill(elementGroups, others.offsets()[row], others.offsets()[row + 1], groups[row]);
        }
        add(elementGroups, others.elements());
    }

    @Override
    public Vector states(int from, int to) {
        if (lists == null) {
            Buckets byGroup = Buckets.of(owners, size, groupCount);
            lists = new ListVector(
                    groupCount,
                    byGroup.starts(),
                    VectorBuilder.concat(element, parts).gather(byGroup.rows(), size),
                    null);
        }
        return lists.slice(from, to);
    }

    /** Counts the values twice, since listing them by group copies them. */
    @Override
    public long bytes() {
        return 2 * partBytes + 4L * owners.length + (seen == null ? 0 : seen.bytes());
    }

    static Vector sizes(Vector states) {
        int[] offsets = states.asLists().offsets();
        long[] out = new long[states.size()];
        Arrays.setAll(out, row -> offsets[row + 1] - offsets[row]);
        return new LongVector(out.length, out, null);
    }

    static Vector quantiles(Vector states, double fraction) {
        int[] offsets = states.asLists().offsets();
        double[] values = states.asLists().elements().asDoubles().values().clone();
        DoubleBuilder out = new DoubleBuilder(states.size());
        for (int row = 0; row < states.size(); row++) {
            if (offsets[row] == offsets[row + 1]) {
                out.appendNull();
                continue;
            }
            Arrays.sort(values, offsets[row], offsets[row + 1]);
            double place = fraction * (offsets[row + 1] - offsets[row] - 1);
            double below = values[offsets[row] + (int) place];
            double above = values[offsets[row] + (int) Math.ceil(place)];
            double weight = place - Math.floor(place);
            out.append(below == above || weight == 0 ? below : below * (1 - weight) + above * weight);
        }
        return out.build();
    }
}
