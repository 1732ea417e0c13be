package dev.schemas.internal.operator;

import dev.schemas.batch.Batch;
import dev.schemas.internal.engine.Feed;
import dev.schemas.internal.engine.Operator;
import dev.schemas.internal.engine.Pipe;
import dev.schemas.internal.engine.Reservation;
import dev.schemas.internal.plan.Windowed;
import dev.schemas.io.Chunk;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Holds the rows and computes one more column. Rows that do not fit are numbered, spilled by the hash of their partition
 * and sorted back by their numbers afterwards. The largest partition is set apart each time, and stays on disk.
 */
final class WindowOperator {
    private static final int WORK_BYTES_PER_ROW = 96;
    private static final int ROWS_PER_CHUNK = 4 * Batch.TARGET_ROWS;

    private final Windowed plan;
    private final Execution execution;
    private final Keyed plain;

    private WindowOperator(Windowed plan, Execution execution) {
        this.plan = plan;
        this.execution = execution;
        this.plain = Keyed.of(plan.input().rowType(), plan.terms());
    }

    static Pipe open(Windowed plan, Execution execution) {
        return new WindowOperator(plan, execution).compute(execution.openWith(plan, plan.input(), plan.terms()), 0);
    }

    /** Below the first depth, the rows come and go with their numbers as a last column. */
    private Pipe compute(Pipe input, int depth) {
        Reservation memory = execution.reserve(plan);
        List<Scatter> spilled = new ArrayList<>();
        HeldRows held = new HeldRows(depth == 0 ? plain : plain.numbered(), memory, WORK_BYTES_PER_ROW, first -> {
            int from = plain.width();
            int to = from + plan.partition().size();
            Scatter scatter = Scatter.byHash(
                    plain.numbered(), execution.workers(), from, to, depth, LoneKey.mostCommon(first, from, to));
            spilled.add(scatter);
            UnaryOperator<Batch> numberer = depth == 0 ? RowOperators.numberer() : batch -> batch;
            return batch -> scatter.add(numberer.apply(batch));
        });
        int orderColumn = plain.width() + plan.partition().size();
        Contenders contenders = new Contenders(
                execution.workers(),
                batch -> batch.columns().subList(plain.width(), orderColumn),
                orderColumn,
                plan.order(),
                plan.placesKept(execution.demand(plan).hints()));
        execution.drain(input, (batch, rejects) -> contenders.soFar(batch), held::add);
        contenders.end();
        if (spilled.isEmpty()) {
            return inMemory(contenders.finalists(held.concat(execution.workers())))
                    .whenClosed(memory::close);
        }
        List<Part> parts = spilled.get(0).finish();
        List<Part> hashed = parts.subList(0, parts.size() - 1).stream()
                .filter(part -> part.rows() > 0)
                .toList();
        Supplier<Pipe> lone = () -> LargePartition.open(plan, execution, plain.numbered(), parts.get(parts.size() - 1));
        Stream<Supplier<Pipe>> others =
                hashed.stream().map(part -> () -> compute(part.read(execution.counts(plan)), depth + 1));
        Pipe results =
                execution.inTurn(plan, Stream.concat(others, Stream.of(lone))).whenClosed(spilled.get(0)::close);
        if (depth > 0) {
            return results;
        }
        Keyed numbered = Keyed.of(plan.rowType()).numbered();
        return hashed.isEmpty() && plan.order().terms().isEmpty()
                ? results.then(execution.counts(plan), Operator.of((batch, rejects) -> numbered.rowsOf(batch)))
                : new SortOperator(plan, execution, numbered, List.of(false), Long.MAX_VALUE).sort(results, null);
    }

    private Pipe inMemory(Batch all) {
        int width = plain.type().size();
        Picked column =
                WindowSlices.compute(plan, all.withColumns(all.columns().subList(0, width)), execution.workers());
        Batch rows = plain.rowsOf(all)
                .append(all.columns().subList(width, all.columns().size()));
        Iterator<Chunk> chunks = IntStream.iterate(0, from -> from < rows.size(), from -> from + ROWS_PER_CHUNK)
                .mapToObj(from ->
                        column.insertedInto(rows, plain.width(), from, Math.min(rows.size(), from + ROWS_PER_CHUNK)))
                .iterator();
        return Pipe.of(Feed.of(chunks, () -> {}), execution.counts(plan));
    }
}
