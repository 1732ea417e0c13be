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

/** Each thread aggregates into a table of its own; large tables are then merged in parallel, by the hash of the keys. */
final class AggregateOperator {
    private static final int MOST_GROUPS_MERGED_ALONE = 1 << 18;

    private final Aggregate plan;
    private final Execution execution;
    private final Map<Thread, Partial> partials = new ConcurrentHashMap<>();

    private record Partial(GroupTable groups, Reservation memory) {
        void add(Batch rows) {
            groups.add(rows);
            memory.resize(groups.bytes());
        }

        void merge(Batch states) {
            groups.merge(states);
            memory.resize(groups.bytes());
        }
    }

    private AggregateOperator(Aggregate plan, Execution execution) {
        this.plan = plan;
        this.execution = execution;
    }

    static Pipe open(Aggregate plan, Execution execution) {
        return Pipe.of(new AggregateOperator(plan, execution).run(), execution.counts(plan));
    }

    private Feed run() {
        Pipe input = execution
                .open(plan.input())
                .then(execution.counts(plan), RowOperators.compute(plan.input().rowType(), plan.terms()));
        Partial mine = own();
        boolean inOrder = plan.keepsInputOrder();
        execution.<Batch>drain(
                input,
                (batch, rejects) -> {
                    if (inOrder) {
                        return batch;
                    }
                    own().add(batch);
                    return null;
                },
                mine::add);
        List<Partial> tables = new ArrayList<>(partials.values());
        partials.clear();
        tables.sort(Comparator.comparingInt(partial -> -partial.groups.size()));
        if (tables.size() > 2
                && tables.stream()
                                .skip(1)
                                .mapToLong(partial -> partial.groups.size())
                                .sum()
                        > MOST_GROUPS_MERGED_ALONE) {
            return mergeByHash(tables);
        }
        Partial largest = tables.get(0);
        for (Partial other : tables.subList(1, tables.size())) {
            other.groups.states().forEachRemaining(largest::merge);
            other.memory.close();
        }
        Iterator<Batch> states = largest.groups.states();
        return Feed.of(
                Stream.generate(() -> states)
                        .takeWhile(Iterator::hasNext)
                        .map(Iterator::next)
                        .map(batch -> Chunk.of(rejects -> batch))
                        .iterator(),
                largest.memory::close);
    }

    private Partial own() {
        return partials.computeIfAbsent(Thread.currentThread(), thread -> newPartial());
    }

    private Partial newPartial() {
        return new Partial(new GroupTable(plan.rowType(), plan.aggregators()), execution.reserve(plan));
    }

    private Feed mergeByHash(List<Partial> tables) {
        int parts = 2 * execution.workers().threads();
        List<Supplier<List<List<Batch>>>> split = tables.stream()
                .map(table -> execution.workers().fork(() -> partition(table.groups, parts)))
                .toList();
        List<List<List<Batch>>> byTable = split.stream().map(Supplier::get).toList();
        List<Reservation> held = tables.stream().map(Partial::memory).toList();
        Iterator<Chunk> chunks = IntStream.range(0, parts)
                .<Chunk>mapToObj(part -> new Chunk() {
                    private @Nullable Iterator<Batch> states;

                    @Override
                    public @Nullable Batch next(Rejects rejects) {
                        if (states == null) {
                            GroupTable merged = new GroupTable(plan.rowType(), plan.aggregators());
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
