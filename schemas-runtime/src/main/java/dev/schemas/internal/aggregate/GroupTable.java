package dev.schemas.internal.aggregate;

import dev.schemas.batch.Batch;
import dev.schemas.batch.Origins;
import dev.schemas.internal.key.KeyTable;
import dev.schemas.type.RowType;
import dev.schemas.vector.Vector;
import dev.schemas.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Groups and the states of their aggregates. Batches of states from several tables can be merged into another. */
public final class GroupTable {
    private final RowType stateRow;
    private final int keyCount;
    private final List<Aggregator> aggregators;
    private final KeyTable table = new KeyTable();
    private final List<VectorBuilder> keys;
    private final List<Accumulator> accumulators;
    private long keyBytes;

    /** Makes a table whose batches of states have the keys and then a column for each aggregator. */
    public GroupTable(RowType stateRow, List<Aggregator> aggregators) {
        this.stateRow = stateRow;
        this.aggregators = aggregators;
        this.keyCount = stateRow.size() - aggregators.size();
        this.keys = stateRow.fields().stream()
                .limit(keyCount)
                .map(key -> VectorBuilder.of(key.type(), 16))
                .toList();
        this.accumulators = aggregators.stream()
                .map(aggregator -> aggregator.accumulators().get())
                .toList();
        if (keyCount == 0) {
            // With no keys there is one group, even of no rows.
            groupsOf(List.of(), 1);
        }
    }

    /** Adds a batch of keys and values. */
    public void add(Batch rows) {
        int[] groups = groupsOf(rows.columns().subList(0, keyCount), rows.size());
        for (int i = 0; i < accumulators.size(); i++) {
            accumulators.get(i).add(groups, rows.column(keyCount + i));
        }
    }

    /** Merges a batch of keys and states. */
    public void merge(Batch states) {
        int[] groups = groupsOf(states.columns().subList(0, keyCount), states.size());
        for (int i = 0; i < accumulators.size(); i++) {
            accumulators.get(i).merge(groups, states.column(keyCount + i));
        }
    }

    public int size() {
        return table.size();
    }

    public long bytes() {
        return table.bytes()
                + 2 * keyBytes
                + accumulators.stream().mapToLong(Accumulator::bytes).sum();
    }

    /** Returns the keys and states, batch by batch. Nothing may be added afterwards. */
    public Iterator<Batch> states() {
        List<Vector> allKeys = keys.stream().map(VectorBuilder::build).toList();
        return IntStream.iterate(0, from -> from < size(), from -> from + Batch.TARGET_ROWS)
                .mapToObj(from -> {
                    int to = Math.min(size(), from + Batch.TARGET_ROWS);
                    List<Vector> columns = new ArrayList<>(stateRow.size());
                    allKeys.forEach(key -> columns.add(key.slice(from, to)));
                    accumulators.forEach(accumulator -> columns.add(accumulator.states(from, to)));
                    return new Batch(to - from, columns, Origins.rows("the groups", from + 1L));
                })
                .iterator();
    }

    /** Hands over the same states in small batches, in which a group with many values has several rows. */
    public void fragments(Consumer<Batch> out) {
        states().forEachRemaining(states -> new Fragments(states, stateRow, aggregators).sendTo(out));
    }

    /** Returns the key of the group that holds the most values. Nothing may be added afterwards. */
    public List<Vector> largestKey() {
        long[] counts = new long[size()];
        accumulators.forEach(accumulator -> accumulator.countInto(counts));
        int largest = IntStream.range(0, size()).reduce(0, (a, b) -> counts[b] > counts[a] ? b : a);
        return keys.stream()
                .map(key -> key.build().gather(new int[] {largest}, 1))
                .toList();
    }

    private int[] groupsOf(List<Vector> keyColumns, int size) {
        int known = table.size();
        int[] groups = table.add(keyColumns, size);
        int[] fresh = new int[table.size() - known];
        for (int row = 0, found = 0; found < fresh.length; row++) {
            if (groups[row] == known + found) {
                fresh[found++] = row;
            }
        }
        for (int i = 0; i < keyCount && fresh.length > 0; i++) {
            Vector added = keyColumns.get(i).gather(fresh, fresh.length).flat();
            keys.get(i).appendRange(added, 0, fresh.length);
            keyBytes += added.bytes();
        }
        accumulators.forEach(accumulator -> accumulator.grow(table.size()));
        return groups;
    }
}
