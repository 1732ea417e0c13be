package dev.schemas.internal.operator;

import dev.schemas.batch.Batch;
import dev.schemas.batch.Rejects;
import dev.schemas.internal.aggregate.GroupTable;
import dev.schemas.internal.engine.Feed;
import dev.schemas.internal.engine.Pipe;
import dev.schemas.internal.engine.Reservation;
import dev.schemas.internal.key.Buckets;
import dev.schemas.internal.plan.Aggregate;
import dev.schemas.io.Chunk;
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
 * its states by the hash of their keys and starts anew; the states are then merged part by part.
 */
final class AggregateOperator {
    private static final int MOST_GROUPS_MERGED_ALONE = 1 << 18;

    private final Aggregate plan;
    private final Execution execution;
    private final int depth;
    private final Map<Thread, Partial> partials = new ConcurrentHashMap<>();
    private @Nullable Scatter scatter;

    private final class Partial {
        private final Reservation memory = execution.reserve(plan);
        private GroupTable groups = newTable();

        /** Adds rows or, below the first depth, states. */
        void add(Batch batch) {
            if (depth == 0) {
                groups.add(batch);
            } else {
                groups.merge(batch);
            }
            account();
        }

        void account() {
            if (memory.tryResize(groups.bytes())) {
                return;
            }
            if (groups.size() > 1) {
                spill();
            } else if (groups.bytes() > Batch.TARGET_BYTES) {
                memory.resize(groups.bytes());
            }
        }

        void spill() {
            groups.states().forEachRemaining(scatter()::add);
            groups = newTable();
            memory.close();
        }
    }

    private AggregateOperator(Aggregate plan, Execution execution, int depth) {
        this.plan = plan;
        this.execution = execution;
        this.depth = depth;
    }

    static Pipe open(Aggregate plan, Execution execution) {
        Pipe input = execution
                .open(plan.input())
                .then(execution.counts(plan), RowOperators.compute(plan.input().rowType(), plan.terms()));
        return new AggregateOperator(plan, execution, 0).aggregate(input);
    }

    private GroupTable newTable() {
        return new GroupTable(plan.rowType(), plan.aggregators());
    }

    private synchronized Scatter scatter() {
        scatter = scatter != null
                ? scatter
                : Scatter.byHash(
                        plan.rowType(), execution.workers(), 0, plan.keys().size(), depth);
        return scatter;
    }

    private synchronized boolean hasSpilled() {
        return scatter != null;
    }

    private Partial own() {
        return partials.computeIfAbsent(Thread.currentThread(), thread -> new Partial());
    }

    private Pipe aggregate(Pipe input) {
        Partial mine = own();
        // Spilled states hardly shrink when threads merge them apart, so one table takes them all.
        boolean oneTable = depth > 0 || plan.keepsInputOrder();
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
        while (tables.size() > 1 && !hasSpilled()) {
            Partial other = tables.remove(1);
            other.memory.close();
            other.groups.states().forEachRemaining(largest.groups::merge);
            largest.account();
        }
        if (hasSpilled()) {
            tables.forEach(Partial::spill);
            return execution
                    .inTurn(
                            plan,
                            scatter().finish().stream()
                                    .filter(part -> part.rows() > 0)
                                    .map(part -> () -> new AggregateOperator(plan, execution, depth + 1)
                                            .aggregate(part.read(execution.counts(plan)))))
                    .whenClosed(scatter()::close);
        }
        Iterator<Batch> states = largest.groups.states();
        Feed feed = () -> {
            Batch batch = states.hasNext() ? states.next() : null;
            return batch == null ? null : Feed.Work.of(Chunk.of(rejects -> batch));
        };
        return Pipe.of(feed, execution.counts(plan)).whenClosed(largest.memory::close);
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
                    private @Nullable Iterator<Batch> states;

                    @Override
                    public @Nullable Batch next(Rejects rejects) {
                        if (states == null) {
                            GroupTable merged = newTable();
                            byTable.forEach(table -> table.get(part).forEach(merged::merge));
                            states = merged.states();
                        }
                        return states.hasNext() ? states.next() : null;
                    }
                })
                .iterator();
        return Feed.of(chunks, () -> held.forEach(Reservation::close));
    }

    private List<List<Batch>> partition(GroupTable table, int parts) {
        List<List<Batch>> result =
                Stream.<List<Batch>>generate(ArrayList::new).limit(parts).toList();
        table.states().forEachRemaining(states -> {
            Buckets buckets =
                    Buckets.byHash(states.columns().subList(0, plan.keys().size()), states.size(), parts, 0);
            for (int part = 0; part < parts; part++) {
                int[] rows = buckets.rowsOf(part);
                result.get(part).add(states.gather(rows, rows.length));
            }
        });
        return result;
    }
}
