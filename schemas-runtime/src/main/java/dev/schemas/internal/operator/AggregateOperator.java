package dev.schemas.internal.operator;

import static java.util.Objects.requireNonNull;

import dev.schemas.batch.Batch;
import dev.schemas.batch.Rejects;
import dev.schemas.internal.aggregate.Aggregator;
import dev.schemas.internal.aggregate.GroupTable;
import dev.schemas.internal.engine.Feed;
import dev.schemas.internal.engine.Pipe;
import dev.schemas.internal.engine.Reservation;
import dev.schemas.internal.key.Buckets;
import dev.schemas.internal.plan.Aggregate;
import dev.schemas.internal.plan.Plan;
import dev.schemas.io.Chunk;
import dev.schemas.type.RowType;
import dev.schemas.vector.Selections;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Each thread aggregates into a table of its own, and the tables are then merged. A table that outgrows the budget spills
 * its states by the hash of their keys and starts anew; the states are then merged part by part. Where states hold
 * all their values, the largest group is set apart each time, and its values stay on disk.
 */
final class AggregateOperator {
    private static final int MOST_GROUPS_MERGED_ALONE = 1 << 18;

    /** How many times as many rows as a table took in vain are spilled as they come, before another is tried. */
    private static final int ROWS_PASSED_PER_ROW_TRIED = 32;

    private final Plan plan;
    private final Execution execution;
    private final RowType stateRow;
    private final List<Aggregator> aggregators;
    private final boolean inOrder;
    private final int keyCount;
    private final boolean holdsValues;
    private final int depth;
    private final Map<Thread, Partial> partials = new ConcurrentHashMap<>();
    private @Nullable Scatter scatter;

    private final class Partial {
        private final Reservation memory = execution.reserve(plan);
        private GroupTable groups = newTable();
        private long rowsTaken;
        private long rowsToPass;

        /** Adds rows or, below the first depth, states. */
        void add(Batch batch) {
            if (rowsToPass > 0) {
                rowsToPass -= batch.size();
                scatter().add(depth == 0 ? statesOfEach(batch) : batch);
                return;
            }
            rowsTaken += batch.size();
            if (depth == 0) {
                groups.add(batch);
            } else {
                groups.merge(batch);
            }
            account();
        }

        void account() {
            if (memory.tryResize(groups.bytes()) || groups.size() == 0) {
                return;
            }
            if (groups.size() > 1 || holdsValues) {
                spill();
            } else {
                memory.require(groups.bytes());
            }
        }

        void spill() {
            startScatter(groups);
            groups.fragments(scatter()::add);
            rowsToPass = groups.size() > rowsTaken / 4 * 3 && keyCount > 0 ? ROWS_PASSED_PER_ROW_TRIED * rowsTaken : 0;
            rowsTaken = 0;
            groups = newTable();
            memory.close();
        }
    }

    /** Gives rows of keys and states, as {@code stateRow} has them; {@code inOrder} if the aggregators mind the order. */
    AggregateOperator(Plan plan, Execution execution, RowType stateRow, List<Aggregator> aggregators, boolean inOrder) {
        this(plan, execution, stateRow, aggregators, inOrder, 0);
    }

    private AggregateOperator(
            Plan plan,
            Execution execution,
            RowType stateRow,
            List<Aggregator> aggregators,
            boolean inOrder,
            int depth) {
        this.plan = plan;
        this.execution = execution;
        this.stateRow = stateRow;
        this.aggregators = aggregators;
        this.inOrder = inOrder;
        this.keyCount = stateRow.size() - aggregators.size();
        this.holdsValues = aggregators.stream().anyMatch(Aggregator::holdsAllValues);
        this.depth = depth;
    }

    static Pipe open(Aggregate plan, Execution execution) {
        Pipe input = execution
                .open(plan.input())
                .then(execution.counts(plan), RowOperators.compute(plan.input().rowType(), plan.terms()));
        return new AggregateOperator(plan, execution, plan.rowType(), plan.aggregators(), plan.keepsInputOrder())
                .aggregate(input);
    }

    private GroupTable newTable() {
        return new GroupTable(stateRow, aggregators);
    }

    private Batch statesOfEach(Batch rows) {
        return rows.withColumns(IntStream.range(0, stateRow.size())
                .mapToObj(i -> i < keyCount
                        ? rows.column(i)
                        : aggregators.get(i - keyCount).statesOfEach(rows.column(i)))
                .toList());
    }

    private synchronized void startScatter(GroupTable first) {
        if (scatter == null) {
            scatter = Scatter.byHash(
                    Keyed.of(stateRow),
                    execution.workers(),
                    0,
                    keyCount,
                    depth,
                    holdsValues ? new LoneKey(first.largestKey()) : null);
        }
    }

    private synchronized Scatter scatter() {
        return requireNonNull(scatter);
    }

    private synchronized boolean hasSpilled() {
        return scatter != null;
    }

    private Partial own() {
        return partials.computeIfAbsent(Thread.currentThread(), thread -> new Partial());
    }

    /** Takes batches of the keys and then the values of each aggregator. */
    Pipe aggregate(Pipe input) {
        Partial mine = own();
        // Spilled states hardly shrink when threads merge them apart, so one table takes them all.
        boolean oneTable = depth > 0 || inOrder;
        execution.<Batch>drain(
                input,
                (batch, rejects) -> {
                    if (oneTable) {
                        return batch;
                    }
                    own().add(batch);
                    return null;
                },
                mine::add);
        List<Partial> tables = new ArrayList<>(partials.values());
        partials.clear();
        tables.sort(Comparator.comparingInt(partial -> -partial.groups.size()));
        if (!hasSpilled()
                && tables.size() > 2
                && tables.stream()
                                .skip(1)
                                .mapToLong(partial -> partial.groups.size())
                                .sum()
                        > MOST_GROUPS_MERGED_ALONE) {
            return Pipe.of(mergeByHash(tables), execution.counts(plan));
        }
        Partial largest = tables.get(0);
        Reservation restMemory = execution.reserve(plan);
        List<Batch> rest = List.of();
        while (tables.size() > 1 && !hasSpilled()) {
            Partial other = tables.remove(1);
            other.memory.close();
            rest = mergeKnown(other.groups, largest.groups);
            // The last table's own groups need not be added, since no later one will look for them.
            if (tables.size() > 1
                    || !restMemory.tryResize(
                            rest.stream().mapToLong(Batch::bytes).sum())) {
                rest.forEach(largest.groups::merge);
                rest = List.of();
            }
            largest.account();
        }
        if (hasSpilled()) {
            rest.forEach(largest.groups::merge);
            restMemory.close();
            tables.forEach(Partial::spill);
            return mergeParts(scatter().finish()).whenClosed(scatter()::close);
        }
        return pipeOf(Stream.concat(
                        largest.groups.states().stream(), rest.stream().map(batch -> () -> batch)))
                .whenClosed(largest.memory::close)
                .whenClosed(restMemory::close);
    }

    private Pipe pipeOf(Stream<Supplier<Batch>> batches) {
        return Pipe.of(
                Feed.of(batches.map(batch -> Chunk.of(rejects -> batch.get())).iterator(), () -> {}),
                execution.counts(plan));
    }

    /** Merges the groups that another table has too, looking them up in parallel, and returns the others. */
    private List<Batch> mergeKnown(GroupTable from, GroupTable into) {
        record Sorted(int[] groups, Batch known, Batch unknown) {}
        List<Batch> unknown = new ArrayList<>();
        execution.<Sorted>drain(
                pipeOf(from.states().stream()),
                (states, rejects) -> {
                    int[] groups = into.find(states);
                    int[] found = Selections.bySign(groups, false);
                    return new Sorted(
                            Selections.at(groups, found),
                            states.keep(found),
                            states.keep(Selections.bySign(groups, true)));
                },
                sorted -> {
                    into.merge(sorted.groups, sorted.known);
                    if (sorted.unknown.size() > 0) {
                        unknown.add(sorted.unknown);
                    }
                });
        return unknown;
    }

    private Pipe mergeParts(List<Part> parts) {
        return execution.inTurn(
                plan,
                IntStream.range(0, parts.size())
                        .filter(i -> parts.get(i).rows() > 0)
                        .mapToObj(i -> () -> i == parts.size() - 1
                                ? mergeLone(parts.get(i))
                                : new AggregateOperator(plan, execution, stateRow, aggregators, inOrder, depth + 1)
                                        .aggregate(parts.get(i).read(execution.counts(plan)))));
    }

    private Pipe mergeLone(Part states) {
        return new LargeGroup(plan, execution, stateRow, aggregators).merge(states);
    }

    /** Merges many large tables in parallel. */
    private Feed mergeByHash(List<Partial> tables) {
        int parts = 2 * execution.workers().threads();
        List<Supplier<List<List<Batch>>>> split = tables.stream()
                .map(table -> execution.workers().fork(() -> partition(table.groups, parts)))
                .toList();
        List<List<List<Batch>>> byTable = split.stream().map(Supplier::get).toList();
        List<Reservation> held = tables.stream().map(table -> table.memory).toList();
        Iterator<Chunk> chunks = IntStream.range(0, parts)
                .<Chunk>mapToObj(part -> new Chunk() {
                    private @Nullable Iterator<Supplier<Batch>> states;

                    @Override
                    public @Nullable Batch next(Rejects rejects) {
                        if (states == null) {
                            GroupTable merged = newTable();
                            byTable.forEach(table -> table.get(part).forEach(merged::merge));
                            states = merged.states().iterator();
                        }
                        return states.hasNext() ? states.next().get() : null;
                    }
                })
                .iterator();
        return Feed.of(chunks, () -> held.forEach(Reservation::close));
    }

    private List<List<Batch>> partition(GroupTable table, int parts) {
        List<List<Batch>> result =
                Stream.<List<Batch>>generate(ArrayList::new).limit(parts).toList();
        table.states().stream().map(Supplier::get).forEach(states -> {
            Buckets buckets = Buckets.byHash(states.columns().subList(0, keyCount), states.size(), parts, 0);
            for (int part = 0; part < parts; part++) {
                int[] rows = buckets.rowsOf(part);
                result.get(part).add(states.gather(rows, rows.length));
            }
        });
        return result;
    }
}
