package dev.schemas.internal.aggregate;

import dev.schemas.batch.Batch;
import dev.schemas.batch.Origins;
import dev.schemas.internal.key.KeyTable;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Groups and the states of their aggregates. Batches of states from several tables can be merged into another. */
public final class GroupTable {
    private final RowType stateRow;
    private final int keyCount;
    private final List<Aggregator> aggregators;
    private final KeyTable table = new KeyTable();
    private final GroupKeys keys;
    private final List<Accumulator> accumulators;

    /** Makes a table whose batches of states have the keys and then a column for each aggregator. */
    public GroupTable(RowType stateRow, List<Aggregator> aggregators) {
        this.stateRow = stateRow;
        this.aggregators = aggregators;
        this.keyCount = stateRow.size() - aggregators.size();
        this.keys = new GroupKeys(
                stateRow.fields().stream().limit(keyCount).map(Field::type).toList());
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
        merge(groupsOf(states.columns().subList(0, keyCount), states.size()), states);
    }

    /** Merges states into the groups that {@link #find} gave for them. */
    public void merge(int[] groups, Batch states) {
        for (int i = 0; i < accumulators.size(); i++) {
            accumulators.get(i).merge(groups, states.column(keyCount + i));
        }
    }

    /** Returns the group of each of a batch's keys, or -1. Safe on many threads while no key is added. */
    public int[] find(Batch states) {
        return table.find(states.columns().subList(0, keyCount), states.size());
    }

    public int size() {
        return table.size();
    }

    public long bytes() {
        return table.bytes()
                + keys.bytes()
                + accumulators.stream().mapToLong(Accumulator::bytes).sum();
    }

    /** Returns the keys and states as batches, which different threads may make. Nothing may be added afterwards. */
    public List<Supplier<Batch>> states() {
        return keys.blocks().stream()
                .<Supplier<Batch>>map(block -> () -> statesOf(block))
                .toList();
    }

    private Batch statesOf(GroupKeys.Block block) {
        List<Vector> columns = new ArrayList<>(block.columns());
        accumulators.forEach(accumulator -> columns.add(accumulator.states(block.from(), block.to())));
        return new Batch(block.to() - block.from(), columns, Origins.rows("the groups", block.from() + 1L));
    }

    /** Hands over the same states in small batches, in which a group with many values has several rows. */
    public void fragments(Consumer<Batch> out) {
        states().forEach(states -> new Fragments(states.get(), stateRow, aggregators).sendTo(out));
    }

    /** Returns the key of the group that holds the most values. Nothing may be added afterwards. */
    public List<Vector> largestKey() {
        long[] counts = new long[size()];
        accumulators.forEach(accumulator -> accumulator.countInto(counts));
        int largest = IntStream.range(0, size()).reduce(0, (a, b) -> counts[b] > counts[a] ? b : a);
        GroupKeys.Block block = keys.blocks().stream()
                .filter(each -> largest < each.to())
                .findFirst()
                .orElseThrow();
        return block.columns().stream()
                .map(key -> key.gather(new int[] {largest - block.from()}, 1))
                .toList();
    }

    private int[] groupsOf(List<Vector> keyColumns, int size) {
        int known = table.size();
        int[] groups = table.add(keyColumns, size);
        int[] fresh = new int[table.size() - known];
        for (int row = 0, found = 0; found < fresh.length; row++) {
            fresh[found] = row;
            // A key's number is never above the next new one.
            found += (known + found - 1 - groups[row]) >>> 31;
        }
        if (fresh.length > 0) {
            keys.add(
                    fresh.length == size
                            ? keyColumns
                            : keyColumns.stream()
                                    .map(key -> key.gather(fresh, fresh.length))
                                    .toList(),
                    fresh.length);
        }
        accumulators.forEach(accumulator -> accumulator.grow(table.size()));
        return groups;
    }
}
