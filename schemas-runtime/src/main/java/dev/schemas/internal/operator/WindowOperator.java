package dev.schemas.internal.operator;

import dev.schemas.batch.Batch;
import dev.schemas.internal.engine.Feed;
import dev.schemas.internal.engine.Pipe;
import dev.schemas.internal.engine.Reservation;
import dev.schemas.internal.plan.Windowed;
import dev.schemas.io.Chunk;
import dev.schemas.vector.Selections;
import dev.schemas.vector.Vector;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Holds the rows and computes one more column. Rows that do not fit are numbered, spilled by the hash of their partition
 * and sorted back by their numbers afterwards. One partition must fit in memory.
 */
final class WindowOperator {
    private static final int WORK_BYTES_PER_ROW = 96;
    private static final int ROWS_PER_CHUNK = 4 * Batch.TARGET_ROWS;
    private static final int MOST_FRUITLESS_SPILLS = 6;

    private final Windowed plan;
    private final Execution execution;
    private final Keyed plain;

    private WindowOperator(Windowed plan, Execution execution) {
        this.plan = plan;
        this.execution = execution;
        this.plain = Keyed.of(plan.input().rowType(), plan.terms());
    }

    static Pipe open(Windowed plan, Execution execution) {
        return new WindowOperator(plan, execution)
                .compute(
                        execution.openWith(plan, plan.input(), plan.terms()),
                        0,
                        plan.partition().isEmpty() ? MOST_FRUITLESS_SPILLS : 0);
    }

    /** Below the first depth, the rows come and go with their numbers as a last column. */
    private Pipe compute(Pipe input, int depth, int fruitless) {
        Reservation memory = new Reservation(execution.workers().memory(), "one partition of a window");
        List<Scatter> spilled = new ArrayList<>();
        HeldRows held = new HeldRows(
                depth == 0 ? plain : plain.numbered(),
                memory,
                WORK_BYTES_PER_ROW,
                fruitless == MOST_FRUITLESS_SPILLS
                        ? null
                        : first -> {
                            Scatter scatter = Scatter.byHash(
                                    plain.numbered().type(),
                                    execution.workers(),
                                    plain.width(),
                                    plain.width() + plan.partition().size(),
                                    depth);
                            spilled.add(scatter);
                            UnaryOperator<Batch> numberer = depth == 0 ? RowOperators.numberer() : batch -> batch;
                            return batch -> scatter.add(numberer.apply(batch));
                        });
        execution.drain(input, (batch, rejects) -> batch, held::add);
        if (spilled.isEmpty()) {
            return inMemory(held.concat(execution.workers())).whenClosed(memory::close);
        }
        List<Part> parts =
                spilled.get(0).finish().stream().filter(part -> part.rows() > 0).toList();
        int nowFruitless = parts.size() > 1
                ? 0
                : Math.min(MOST_FRUITLESS_SPILLS, fruitless + Math.max(1, Scatter.partCount(execution.workers()) / 16));
        Pipe results = execution
                .inTurn(
                        plan,
                        parts.stream()
                                .map(part -> () -> compute(part.read(execution.counts(plan)), depth + 1, nowFruitless)))
                .whenClosed(spilled.get(0)::close);
        return depth > 0
                ? results
                : new SortOperator(
                                plan,
                                execution,
                                Keyed.of(plan.rowType(), List.of()).numbered(),
                                List.of(false),
                                Long.MAX_VALUE)
                        .sort(results, null);
    }

    private Pipe inMemory(Batch all) {
        int width = plain.type().size();
        Vector column = WindowColumn.compute(plan, all.withColumns(all.columns().subList(0, width)));
        Batch result = plain.rowsOf(all)
                .append(List.of(column))
                .append(all.columns().subList(width, all.columns().size()));
        Iterator<Chunk> chunks = IntStream.iterate(0, from -> from < result.size(), from -> from + ROWS_PER_CHUNK)
                .mapToObj(from -> SortOperator.gathering(
                        result, () -> Selections.range(from, Math.min(result.size(), from + ROWS_PER_CHUNK))))
                .iterator();
        return Pipe.of(Feed.of(chunks, () -> {}), execution.counts(plan));
    }
}
