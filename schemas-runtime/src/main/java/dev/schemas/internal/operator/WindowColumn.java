package dev.schemas.internal.operator;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchFaults;
import dev.schemas.batch.Faults;
import dev.schemas.batch.Rejects;
import dev.schemas.internal.aggregate.Accumulator;
import dev.schemas.internal.aggregate.RangeStates;
import dev.schemas.internal.key.Buckets;
import dev.schemas.internal.key.KeyTable;
import dev.schemas.internal.key.Sorter;
import dev.schemas.internal.plan.Windowed;
import dev.schemas.internal.term.Frame;
import dev.schemas.io.TaskContext;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Selections;
import dev.schemas.vector.Vector;
import dev.schemas.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Lists whole partitions of rows in the window's order, and computes a window function for each row. */
final class WindowColumn {
    private static final int MOST_HELD_VALUES = 1 << 18;

    private final Batch all;
    private final List<Vector> orderKeys;
    private final Vector argument;
    private final int[] partitionOf;
    private final int[] starts;
    /** The rows, partition by partition, each in the window's order. */
    private final int[] rows;

    private WindowColumn(Windowed plan, Batch all, int[] partitionOf, int partitions, TaskContext context) {
        this.all = all;
        this.partitionOf = partitionOf;
        int last = all.columns().size() - 1;
        orderKeys = all.columns().subList(0, last);
        argument = all.column(last);
        int[] sorted = Sorter.sort(orderKeys, plan.order().descending(), all.size(), context);
        Buckets buckets = Buckets.of(Selections.at(partitionOf, sorted), all.size(), partitions);
        starts = buckets.starts();
        rows = Selections.at(sorted, buckets.rows());
    }

    /** Takes the order's keys and the argument as the columns of a batch, and each row's partition. */
    static Picked compute(Windowed plan, Batch all, int[] partitionOf, int partitions, TaskContext context) {
        return new WindowColumn(plan, all, partitionOf, partitions, context).compute(plan.look());
    }

    private Picked compute(Windowed.Look look) {
        if (look instanceof Windowed.Shift shift) {
            return shifted(shift.rows());
        }
        if (look instanceof Windowed.Fill fill) {
            return filled(fill.forward());
        }
        if (look instanceof Windowed.Aggregated aggregated) {
            return aggregated(aggregated);
        }
        return look instanceof Windowed.Rank rank
                ? ranks(new KeyTable().add(orderKeys, rows.length), rank.dense())
                : ranks(Selections.range(0, rows.length), false);
    }

    private int start(int place) {
        return starts[partitionOf[rows[place]]];
    }

    private int end(int place) {
        return starts[partitionOf[rows[place]] + 1];
    }

    private Picked ranks(int[] tieOf, boolean dense) {
        long[] ranks = new long[rows.length];
        long rank = 0;
        for (int place = 0; place < rows.length; place++) {
            if (place == start(place)) {
                rank = 1;
            } else if (tieOf[rows[place]] != tieOf[rows[place - 1]]) {
                rank = dense ? rank + 1 : place - start(place) + 1L;
            }
            ranks[rows[place]] = rank;
        }
        return Picked.of(new LongVector(ranks.length, ranks, null));
    }

    private Picked shifted(int distance) {
        int[] picks = new int[rows.length];
        for (int place = 0; place < rows.length; place++) {
            long other = (long) place + distance;
            picks[rows[place]] = other >= start(place) && other < end(place) ? rows[(int) other] : -1;
        }
        return new Picked(argument, picks);
    }

    private Picked filled(boolean forward) {
        int[] picks = new int[rows.length];
        int known = -1;
        for (int step = 0; step < rows.length; step++) {
            int row = rows[forward ? step : rows.length - 1 - step];
            known = !argument.isNull(row) ? row : known >= 0 && partitionOf[known] == partitionOf[row] ? known : -1;
            picks[row] = known;
        }
        return new Picked(argument, picks);
    }

    private Picked aggregated(Windowed.Aggregated look) {
        Vector values = argument.gather(rows, rows.length);
        BatchFaults faults = new BatchFaults(all.origins());
        Vector results;
        int[] picks = new int[rows.length];
        if (look.isWhole()) {
            Accumulator totals = look.aggregator().accumulators().get();
            totals.grow(starts.length - 1);
            totals.add(Selections.at(partitionOf, rows), values);
            results = finish(
                    look, totals.states(0, starts.length - 1), faults.through(partition -> rows[starts[partition]]));
            picks = partitionOf;
        } else {
            Vector running =
                    look.isRunning() ? look.aggregator().accumulators().get().running(values, starts) : null;
            results = running != null
                    ? finish(look, running, faults.through(place -> rows[place]))
                    : framed(
                            look,
                            RangeStates.ofValues(look.aggregator(), values),
                            rows.length,
                            place -> Math.max(start(place), place - look.preceding()),
                            place -> (int) Math.min(end(place), place + 1L + look.following()),
                            faults.through(place -> rows[place]));
            for (int place = 0; place < rows.length; place++) {
                picks[rows[place]] = place;
            }
        }
        // An overflow is the fault of many rows together, so no one row can be set aside for it.
        faults.sendTo(Rejects.THROW);
        return new Picked(results, picks);
    }

    /** Aggregates {@code count} frames, each from its {@code first} up to its {@code end}. */
    static Vector framed(
            Windowed.Aggregated look,
            RangeStates ranges,
            int count,
            IntUnaryOperator first,
            IntUnaryOperator end,
            Faults faults) {
        long held = look.aggregator().holdsAllValues() ? 1L + look.preceding() + look.following() : 1;
        int step = (int) Math.max(1, Math.min(Batch.TARGET_ROWS, MOST_HELD_VALUES / held));
        List<Vector> parts = new ArrayList<>();
        for (int from = 0; from < count; from += step) {
            int[] places = Selections.range(from, Math.min(count, from + step));
            Vector states = ranges.of(
                    Arrays.stream(places).map(first).toArray(),
                    Arrays.stream(places).map(end).toArray());
            parts.add(finish(look, states, faults.through(i -> places[i])));
        }
        return VectorBuilder.concat(look.finish().type(), parts);
    }

    static Vector finish(Windowed.Aggregated look, Vector states, Faults faults) {
        return look.finish().evaluate(Frame.lazy(states.size(), column -> states), faults);
    }
}
