package dev.schemas.internal.operator;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchFaults;
import dev.schemas.batch.Rejects;
import dev.schemas.expr.Window;
import dev.schemas.internal.aggregate.Accumulator;
import dev.schemas.internal.aggregate.Aggregator;
import dev.schemas.internal.aggregate.RangeStates;
import dev.schemas.internal.engine.Feed;
import dev.schemas.internal.engine.Operator;
import dev.schemas.internal.engine.Pipe;
import dev.schemas.internal.engine.Reservation;
import dev.schemas.internal.engine.SpillFile;
import dev.schemas.internal.engine.StepCounts;
import dev.schemas.internal.key.KeyTable;
import dev.schemas.internal.plan.Windowed;
import dev.schemas.io.Chunk;
import dev.schemas.type.RowType;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Vector;
import dev.schemas.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.LongToIntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Computes a window function over one partition that lies on disk, a piece of it at a time. */
final class LargePartition {
    /** A frame's values are held once for each size of block in {@link RangeStates}. */
    private static final int BYTES_PER_HELD_VALUE = 256;

    private final Windowed plan;
    private final Execution execution;
    private final Part part;
    private final int width;
    private final int argumentColumn;

    /** The place in the partition of each piece's first row, and at last the number of rows. */
    private final long[] starts;

    private final long size;

    /** Gives the function's values for one piece. */
    private interface Column {
        Picked of(int piece, Batch rows);
    }

    private LargePartition(Windowed plan, Execution execution, Part part) {
        this.plan = plan;
        this.execution = execution;
        this.part = part;
        this.width = plan.input().rowType().size();
        this.argumentColumn = width + plan.terms().size() - 1;
        this.starts = new long[part.pieces().size() + 1];
        for (int i = 1; i < starts.length; i++) {
            starts[i] = starts[i - 1] + part.pieces().get(i - 1).rows();
        }
        this.size = starts[starts.length - 1];
    }

    /**
     * Takes rows in the flow's order, with the plan's terms and their numbers as last columns. Gives them in the window's
     * order, with the function's values and their numbers.
     */
    static Pipe open(Windowed plan, Execution execution, Keyed columns, Part rows) {
        if (plan.order().terms().isEmpty()) {
            return new LargePartition(plan, execution, rows).results();
        }
        int first = columns.width() + plan.partition().size();
        SpillFile file = execution.workers().newSpillFile();
        List<Part.Piece> sorted = new ArrayList<>();
        execution.<Part.Piece>drain(
                SortOperator.byColumns(
                        plan,
                        execution,
                        rows.read(execution.counts(plan)),
                        columns.type(),
                        first,
                        plan.order().descending()),
                (batch, rejects) -> Part.Piece.store(file, columns, batch),
                sorted::add);
        return new LargePartition(plan, execution, new Part(sorted)).results().whenClosed(file::close);
    }

    private Pipe results() {
        Reservation memory = new Reservation(execution.workers().memory(), "the frame of " + plan.detail());
        Column column = column(memory);
        Iterator<Chunk> chunks = IntStream.range(0, part.pieces().size())
                .mapToObj(piece -> {
                    Supplier<Chunk> work = () -> {
                        Batch batch = load(piece);
                        Batch own = batch.withColumns(batch.columns().subList(0, width))
                                .append(List.of(batch.column(argumentColumn + 1)));
                        return column.of(piece, batch).insertedInto(own, width, 0, own.size());
                    };
                    // A rank goes on from the piece before, so it is not left to other threads.
                    return plan.look() instanceof Windowed.Rank ? work.get() : new LazyChunk(work);
                })
                .iterator();
        return Pipe.of(Feed.of(chunks, memory::close), execution.counts(plan));
    }

    private Column column(Reservation memory) {
        Windowed.Look look = plan.look();
        if (look instanceof Windowed.Shift shift) {
            return (piece, rows) -> shifted(starts[piece] + shift.rows(), rows.size());
        } else if (look instanceof Windowed.Fill fill) {
            return filling(fill.forward());
        } else if (look instanceof Windowed.Aggregated aggregated) {
            return aggregated.isWhole() ? total(aggregated, memory) : framing(aggregated, memory);
        } else if (look instanceof Windowed.Rank rank) {
            return ranking(rank.dense());
        }
        return (piece, rows) -> Picked.of(new LongVector(
                rows.size(),
                LongStream.rangeClosed(starts[piece] + 1, starts[piece + 1]).toArray(),
                null));
    }

    private Batch load(int piece) {
        return part.pieces().get(piece).batch().get();
    }

    /** Returns the piece that holds a place; for the end of the partition, the number of pieces. */
    private int pieceAt(long place) {
        int found = Arrays.binarySearch(starts, place);
        return found >= 0 ? found : -found - 2;
    }

    /** Returns the argument at the places from {@code from} up to {@code to}. */
    private Vector arguments(long from, long to) {
        List<Vector> slices = new ArrayList<>();
        for (int piece = pieceAt(from); from < to && starts[piece] < to; piece++) {
            long start = starts[piece];
            slices.add(load(piece).column(argumentColumn).slice((int) Math.max(0, from - start), (int)
                    (Math.min(to, starts[piece + 1]) - start)));
        }
        return VectorBuilder.concat(plan.argument().type(), slices);
    }

    private long within(long place) {
        return Math.max(0, Math.min(size, place));
    }

    private Picked shifted(long first, int count) {
        long from = within(first);
        long to = within(first + count);
        return new Picked(
                arguments(from, to),
                LongStream.range(first, first + count)
                        .mapToInt(place -> place >= from && place < to ? (int) (place - from) : -1)
                        .toArray());
    }

    private Column ranking(boolean dense) {
        int from = width + plan.partition().size();
        return new Column() {
            private @Nullable List<Vector> lastKey;
            private long rank;

            @Override
            public Picked of(int piece, Batch rows) {
                List<Vector> keys = rows.columns().subList(from, argumentColumn);
                KeyTable ties = new KeyTable();
                int before = lastKey == null ? -1 : ties.add(lastKey, 1)[0];
                int[] ids = ties.add(keys, rows.size());
                long[] ranks = new long[ids.length];
                for (int row = 0; row < ids.length; before = ids[row++]) {
                    rank = ids[row] == before ? rank : dense ? rank + 1 : starts[piece] + row + 1;
                    ranks[row] = rank;
                }
                lastKey = keys.stream()
                        .map(key -> key.slice(ids.length - 1, ids.length))
                        .toList();
                return Picked.of(new LongVector(ranks.length, ranks, null));
            }
        };
    }

    /** First finds, for each piece, the place of the value that fills its edge. */
    private Column filling(boolean forward) {
        long[] edges = new long[part.pieces().size()];
        long known = -1;
        for (int step = 0; step < edges.length; step++) {
            execution.workers().checkAlive();
            int piece = forward ? step : edges.length - 1 - step;
            edges[piece] = known;
            int[] picks = fillPicks(load(piece).column(argumentColumn), forward, -1);
            int last = picks[forward ? picks.length - 1 : 0];
            known = last < 0 ? known : starts[piece] + last;
        }
        return (piece, rows) -> {
            Vector own = rows.column(argumentColumn);
            long edge = edges[piece];
            return edge < 0
                    ? new Picked(own, fillPicks(own, forward, -1))
                    : new Picked(
                            VectorBuilder.concat(plan.argument().type(), List.of(own, arguments(edge, edge + 1))),
                            fillPicks(own, forward, own.size()));
        };
    }

    private static int[] fillPicks(Vector values, boolean forward, int atEdge) {
        int[] picks = new int[values.size()];
        for (int step = 0, known = atEdge; step < picks.length; step++) {
            int row = forward ? step : picks.length - 1 - step;
            known = values.isNull(row) ? known : row;
            picks[row] = known;
        }
        return picks;
    }

    private Column total(Windowed.Aggregated look, Reservation memory) {
        StepCounts counts = execution.counts(plan);
        Aggregator aggregator = look.aggregator();
        Pipe values = part.read(counts)
                .then(
                        counts,
                        Operator.of((batch, rejects) -> batch.withColumns(List.of(batch.column(argumentColumn)))));
        List<Batch> states = new ArrayList<>();
        execution.<Batch>drain(
                new AggregateOperator(
                                plan, execution, RowType.of(aggregator.stateField("state")), List.of(aggregator), true)
                        .aggregate(values),
                (batch, rejects) -> batch,
                states::add);
        BatchFaults faults = new BatchFaults(load(0).origins());
        Vector result = WindowColumn.finish(look, states.get(0).column(0), faults);
        faults.sendTo(Rejects.THROW);
        memory.require(result.bytes());
        return (piece, rows) -> new Picked(result, new int[rows.size()]);
    }

    /**
     * The frames of one piece's rows differ only near their ends. The whole pieces between those count as one value,
     * which is merged from each piece's total.
     */
    private Column framing(Windowed.Aggregated look, Reservation memory) {
        Aggregator aggregator = look.aggregator();
        long before = look.preceding() == Window.UNBOUNDED ? size : look.preceding();
        long after = look.following() == Window.UNBOUNDED ? size : look.following();
        if (aggregator.holdsAllValues()) {
            memory.require(BYTES_PER_HELD_VALUE * within(before + after));
        }
        RangeStates totals =
                aggregator.holdsAllValues() || before + after < size / (starts.length - 1) ? null : totals(aggregator);
        return (piece, rows) -> {
            long start = starts[piece];
            long last = starts[piece + 1] - 1;
            long from = within(start - before);
            long to = within(last + 1 + after);
            int firstWhole = pieceAt(within(last - before) - 1) + 1;
            int endOfWhole = pieceAt(within(start + 1 + after));
            RangeStates ranges;
            LongToIntFunction index;
            if (totals == null || firstWhole >= endOfWhole) {
                ranges = RangeStates.ofValues(aggregator, arguments(from, to));
                index = place -> (int) (place - from);
            } else {
                long gap = starts[firstWhole];
                long skipped = starts[endOfWhole] - gap - 1;
                ranges = new RangeStates(
                        aggregator,
                        VectorBuilder.concat(
                                aggregator.stateType(),
                                List.of(
                                        aggregator.statesOfEach(arguments(from, gap)),
                                        totals.of(new int[] {firstWhole}, new int[] {endOfWhole}),
                                        aggregator.statesOfEach(arguments(starts[endOfWhole], to)))));
                index = place -> (int) (place - from - (place > gap ? skipped : 0));
            }
            BatchFaults faults = new BatchFaults(rows.origins());
            Vector results = WindowColumn.framed(
                    look,
                    ranges,
                    rows.size(),
                    row -> index.applyAsInt(within(start + row - before)),
                    row -> index.applyAsInt(within(start + row + 1 + after)),
                    faults);
            faults.sendTo(Rejects.THROW);
            return Picked.of(results);
        };
    }

    private RangeStates totals(Aggregator aggregator) {
        Accumulator totals = aggregator.accumulators().get();
        int pieces = part.pieces().size();
        totals.grow(pieces);
        for (int piece = 0; piece < pieces; piece++) {
            execution.workers().checkAlive();
            Vector values = load(piece).column(argumentColumn);
            int[] groups = new int[values.size()];
            Arrays.fill(groups, piece);
            totals.add(groups, values);
        }
        return new RangeStates(aggregator, totals.states(0, pieces));
    }
}
