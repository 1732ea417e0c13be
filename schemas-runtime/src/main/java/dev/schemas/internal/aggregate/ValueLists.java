package dev.schemas.internal.aggregate;

import dev.schemas.internal.key.Buckets;
import dev.schemas.internal.key.KeyTable;
import dev.schemas.vector.ListVector;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Vector;
import dev.schemas.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Lists each group's values, or its distinct values, in the order in which they came.  */
final class ValueLists implements Accumulator {
    private final Holding holding;
    private final @Nullable KeyTable seen;
    private final List<Vector> parts = new ArrayList<>();
    private int[] owners = new int[0];
    private int size;
    private int groupCount;
    private long partBytes;
    private @Nullable ListVector lists;

    ValueLists(Holding holding) {
        this.holding = holding;
        this.seen = holding.use() == Holding.Use.COUNT_DISTINCT ? new KeyTable() : null;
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
        Vector results = Holding.resultsOf(states);
        if (IntStream.range(0, results.size()).anyMatch(row -> !results.isNull(row))) {
            throw new IllegalStateException(
                    "a settled state has lost its values, and cannot be merged; the step that made it must be partial");
        }
        ListVector others = Holding.listsOf(states);
        int[] elementGroups = new int[others.elements().size()];
        for (int row = 0; row < others.size(); row++) {
            Arrays.fill(elementGroups, others.offsets()[row], others.offsets()[row + 1], groups[row]);
        }
        add(elementGroups, others.elements());
    }

    @Override
    public Vector states(int from, int to) {
        return holding.statesOf(lists().slice(from, to).asLists());
    }

    private synchronized ListVector lists() {
        if (lists == null) {
            Buckets byGroup = Buckets.of(owners, size, groupCount);
            lists = new ListVector(
                    groupCount,
                    byGroup.starts(),
                    VectorBuilder.concat(holding.element(), parts).gather(byGroup.rows(), size),
                    null);
        }
        return lists;
    }

    /** Counts the values three times, since listing them by group copies them twice. */
    @Override
    public long bytes() {
        return 3 * partBytes + 8L * owners.length + (seen == null ? 0 : seen.bytes());
    }

    @Override
    public Holding holding() {
        return holding;
    }

    @Override
    public void countInto(long[] counts) {
        for (int i = 0; i < size; i++) {
            counts[owners[i]]++;
        }
    }
}
