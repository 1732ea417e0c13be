package dev.schemas.internal.operator;

import dev.schemas.batch.Batch;
import dev.schemas.batch.Origins;
import dev.schemas.batch.Rejects;
import dev.schemas.error.Origin;
import dev.schemas.internal.engine.Feed;
import dev.schemas.internal.engine.Pipe;
import dev.schemas.internal.engine.Reservation;
import dev.schemas.internal.key.Sorter;
import dev.schemas.internal.plan.Sort;
import dev.schemas.io.Chunk;
import dev.schemas.vector.Vector;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Sorts in memory. Stretches of the result are finished and gathered in parallel as they are asked for. */
final class SortOperator {
    private static final int WORK_BYTES_PER_ROW = 28;
    private static final int STRETCH = 8 * Batch.TARGET_ROWS;

    private final Sort plan;
    private final int width;
    private final long limit;

    private SortOperator(Sort plan, long limit) {
        this.plan = plan;
        this.width = plan.rowType().size();
        this.limit = limit;
    }

    static Pipe open(Sort plan, Execution execution) {
        return new SortOperator(plan, execution.demand(plan).rows()).open(execution);
    }

    private Pipe open(Execution execution) {
        Reservation memory = execution.reserve(plan);
        HeldRows held = new HeldRows(plan.rowType(), plan.keys().terms(), memory, WORK_BYTES_PER_ROW);
        execution.drain(
                execution.openWith(plan, plan.input(), plan.keys().terms()), (batch, rejects) -> best(batch), batch -> {
                    held.add(batch);
                    if ((held.rows() - STRETCH) / 2 > limit) {
                        Batch kept = best(held.concat(execution.workers()));
                        memory.close();
                        held.add(kept);
                    }
                });
        Batch all = held.concat(execution.workers());
        Batch rows = all.withColumns(all.columns().subList(0, width));
        Iterator<Chunk> chunks = new Sorter(keysOf(all), plan.keys().descending(), all.size(), limit)
                .cut(STRETCH).stream()
                        .map(stretch -> gathering(rows, stretch::sort))
                        .iterator();
        return Pipe.of(Feed.of(chunks, memory::close), execution.counts(plan));
    }

    /** Drops the rows that cannot be among the first {@code limit}. */
    private Batch best(Batch batch) {
        if (batch.size() <= limit) {
            return batch;
        }
        int[] first = Sorter.sort(keysOf(batch), plan.keys().descending(), batch.size(), limit);
        Batch kept = batch.gather(first, first.length);
        // Origins that were picked lazily would keep those of all earlier batches alive.
        List<Origin> origins =
                IntStream.range(0, first.length).mapToObj(kept.origins()::at).toList();
        return new Batch(first.length, kept.columns(), Origins.of(origins::get));
    }

    private List<Vector> keysOf(Batch batch) {
        return batch.columns().subList(width, batch.columns().size());
    }

    /** Returns the chunk of some rows of a large batch, in the order given. */
    static Chunk gathering(Batch all, Supplier<int[]> order) {
        int step = all.rowsPerBatch();
        return new Chunk() {
            private int @Nullable [] rows;
            private int from;

            @Override
            public @Nullable Batch next(Rejects rejects) {
                rows = rows != null ? rows : order.get();
                if (from == rows.length) {
                    return null;
                }
                int[] part = Arrays.copyOfRange(rows, from, Math.min(rows.length, from + step));
                from += part.length;
                Batch picked = all.gather(part, part.length);
                return new Batch(part.length, picked.columns(), Origins.of(picked.origins()::at));
            }
        };
    }
}
