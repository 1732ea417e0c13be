package dev.schemas.internal.operator;

import dev.schemas.batch.Batch;
import dev.schemas.batch.Faults;
import dev.schemas.batch.Origins;
import dev.schemas.batch.Rejects;
import dev.schemas.internal.engine.Feed;
import dev.schemas.internal.engine.Pipe;
import dev.schemas.internal.engine.Reservation;
import dev.schemas.internal.key.Buckets;
import dev.schemas.internal.key.Sorter;
import dev.schemas.internal.plan.Demands;
import dev.schemas.internal.plan.Plan;
import dev.schemas.internal.plan.Sort;
import dev.schemas.internal.term.Frame;
import dev.schemas.internal.term.Term;
import dev.schemas.io.Chunk;
import dev.schemas.type.RowType;
import dev.schemas.vector.Vector;
import dev.schemas.vector.VectorBuilder;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sorts in memory, finishing and gathering stretches of the result in parallel as they are asked for. Rows that do not
 * fit are spilled into ranges between sampled keys, and each range is sorted in turn. They are numbered first, which
 * keeps the sort stable and lets even equal keys be divided.
 */
final class SortOperator {
    private static final int WORK_BYTES_PER_ROW = 28;
    private static final int STRETCH = 8 * Batch.TARGET_ROWS;
    private static final int SAMPLES_PER_PART = 16;

    private final Plan step;
    private final Execution execution;
    private final Keyed columns;
    private final List<Boolean> descending;
    private final long limit;
    private @Nullable Scatter scatter;

    /** Sorts by all the columns after the rows' own, and may leave out the rows after the first {@code limit}. */
    SortOperator(Plan step, Execution execution, Keyed columns, List<Boolean> descending, long limit) {
        this.step = step;
        this.execution = execution;
        this.columns = columns;
        this.descending = descending;
        this.limit = limit;
    }

    static Pipe open(Sort plan, Execution execution) {
        Demands.Demand demand = execution.demand(plan);
        Demands.Heads heads = Objects.requireNonNullElse(demand.heads(), new Demands.Heads(List.of(), demand.rows()));
        Contenders contenders = new Contenders(
                execution.workers(),
                batch -> Term.evaluateAll(heads.keys(), Frame.of(batch), Faults.THROW),
                plan.rowType().size(),
                plan.keys(),
                heads.rows());
        return new SortOperator(
                        plan,
                        execution,
                        Keyed.of(plan.rowType(), plan.keys().terms()),
                        plan.keys().descending(),
                        demand.rows())
                .sort(execution.openWith(plan, plan.input(), plan.keys().terms()), null, contenders);
    }

    /** Sorts a pipe's rows by as many columns, from {@code first} on, as there are directions. */
    static Pipe byColumns(
            Plan step, Execution execution, Pipe input, RowType type, int first, List<Boolean> descending) {
        List<Term> keys = IntStream.range(first, first + descending.size())
                .<Term>mapToObj(column -> Term.Column.of(type, column))
                .toList();
        return new SortOperator(step, execution, Keyed.of(type, keys), descending, Long.MAX_VALUE)
                .sort(input.then(execution.counts(step), RowOperators.append(type, keys)), null);
    }

    /** Sorts a pipe's rows; if they are those of a spilled part, they have been numbered. */
    Pipe sort(Pipe input, @Nullable Part part) {
        return sort(input, part, Contenders.all());
    }

    private Pipe sort(Pipe input, @Nullable Part part, Contenders contenders) {
        SortOperator numbered = part != null
                ? this
                : new SortOperator(
                        step,
                        execution,
                        columns.numbered(),
                        Stream.concat(descending.stream(), Stream.of(false)).toList(),
                        limit);
        Reservation memory = execution.reserve(step);
        HeldRows held = new HeldRows(
                columns,
                memory,
                WORK_BYTES_PER_ROW,
                first -> part != null ? spillPart(part) : numbered.spillNumbering(first));
        execution.drain(input, (batch, rejects) -> best(contenders.soFar(batch)), batch -> {
            held.add(batch);
            if ((held.rows() - STRETCH) / 2 > limit) {
                Batch kept = best(held.concat(execution.workers()));
                memory.close();
                held.add(kept);
            }
        });
        contenders.end();
        Scatter ranges = numbered.scatter;
        if (ranges != null) {
            return execution
                    .inTurn(
                            step,
                            ranges.finish().stream()
                                    .filter(range -> range.rows() > 0)
                                    .map(range -> () -> new SortOperator(
                                                    step, execution, numbered.columns, numbered.descending, limit)
                                            .sort(range.read(execution.counts(step)), range)))
                    .whenClosed(ranges::close);
        }
        Batch all = contenders.finalists(held.concat(execution.workers()));
        Batch rows = columns.rowsOf(all);
        // A part's rows are in the order of their numbers already.
        List<Vector> keys = columns.keysOf(all).subList(0, descending.size() - (part == null ? 0 : 1));
        Iterator<Chunk> chunks = new Sorter(keys, descending, all.size(), limit)
                .cut(STRETCH).stream()
                        .map(stretch -> gathering(rows, stretch::sort))
                        .iterator();
        return Pipe.of(Feed.of(chunks, memory::close), execution.counts(step));
    }

    /** Divides by the first rows alone. If they are not typical, the ranges that come out too large are divided again. */
    private Consumer<Batch> spillNumbering(List<Batch> first) {
        UnaryOperator<Batch> sampled = RowOperators.numberer();
        Scatter ranges = byRanges(
                first.stream()
                        .map(sampled)
                        .<Supplier<Batch>>map(batch -> () -> batch)
                        .toList(),
                Scatter.partCount(execution.workers()));
        UnaryOperator<Batch> numberer = RowOperators.numberer();
        return batch -> ranges.add(numberer.apply(batch));
    }

    private Consumer<Batch> spillPart(Part part) {
        long wanted = 2
                + 4
                        * (2 * part.bytes() + WORK_BYTES_PER_ROW * part.rows())
                        / execution.workers().memory().limit();
        return byRanges(part.pieces().stream().map(Part.Piece::batch).toList(), (int)
                Math.min(wanted, Scatter.partCount(execution.workers())))::add;
    }

    private Scatter byRanges(List<Supplier<Batch>> batches, int count) {
        int read = Math.min(batches.size(), 4 * count);
        int rowsOfEach = Math.max(2, SAMPLES_PER_PART * count / read);
        Batch sample = Batch.concat(
                columns.type(),
                IntStream.range(0, read)
                        .mapToObj(i -> {
                            Batch batch = batches.get((int) ((long) i * batches.size() / read))
                                    .get();
                            int[] rows = spread(Math.min(rowsOfEach, batch.size()), batch.size());
                            return batch.gather(rows, rows.length);
                        })
                        .toList());
        int[] order = Sorter.sort(columns.keysOf(sample), descending, sample.size(), sample.size());
        // The least sampled row is never a bound, so the first range and the second both get rows.
        int[] bounds = Arrays.stream(spread(Math.min(count, order.length), order.length))
                .skip(1)
                .map(place -> order[place])
                .toArray();
        List<Vector> boundKeys = columns.keysOf(sample.gather(bounds, bounds.length));
        scatter = new Scatter(
                columns, execution.workers(), bounds.length + 1, batch -> route(batch, boundKeys, bounds.length));
        return scatter;
    }

    private static int[] spread(int count, int size) {
        return IntStream.range(0, count)
                .map(i -> (int) ((long) i * size / count))
                .toArray();
    }

    /** Finds each row's range by sorting the rows together with the bounds. */
    private Buckets route(Batch batch, List<Vector> bounds, int boundCount) {
        List<Vector> keys = IntStream.range(0, bounds.size())
                .mapToObj(i -> VectorBuilder.concat(
                        columns.type().field(columns.width() + i).type(),
                        List.of(bounds.get(i), batch.column(columns.width() + i))))
                .toList();
        return Buckets.byRange(keys, descending, boundCount, batch.size());
    }

    /** Drops the rows that cannot be among the first {@code limit}. */
    private Batch best(Batch batch) {
        if (batch.size() <= limit) {
            return batch;
        }
        int[] first = Sorter.sort(columns.keysOf(batch), descending, batch.size(), Math.max(1, limit));
        return batch.gather(first, first.length).detached();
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
