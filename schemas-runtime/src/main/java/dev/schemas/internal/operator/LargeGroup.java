package dev.schemas.internal.operator;

import dev.schemas.batch.Batch;
import dev.schemas.batch.Origins;
import dev.schemas.internal.aggregate.Aggregator;
import dev.schemas.internal.aggregate.GroupTable;
import dev.schemas.internal.aggregate.Holding;
import dev.schemas.internal.engine.Feed;
import dev.schemas.internal.engine.Pipe;
import dev.schemas.internal.engine.Reservation;
import dev.schemas.internal.engine.SpillFile;
import dev.schemas.internal.plan.Plan;
import dev.schemas.io.Chunk;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.vector.ConstantVector;
import dev.schemas.vector.DoubleVector;
import dev.schemas.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;

/** Merges the spilled states of one group without holding the values that they list. */
final class LargeGroup {
    private static final int BITS_PER_PASS = 16;

    private final Plan step;
    private final Execution execution;
    private final RowType stateRow;
    private final List<Aggregator> aggregators;
    private final int keyCount;

    /** An aggregate that needs all its values, and the pieces in which they are stored. */
    private record Held(int column, Holding holding, Keyed type, List<Part.Piece> pieces) {}

    LargeGroup(Plan step, Execution execution, RowType stateRow, List<Aggregator> aggregators) {
        this.step = step;
        this.execution = execution;
        this.stateRow = stateRow;
        this.aggregators = aggregators;
        this.keyCount = stateRow.size() - aggregators.size();
    }

    /** Returns the pipe of the group's one row of states. */
    Pipe merge(Part states) {
        List<Held> held = new ArrayList<>();
        for (int i = 0; i < aggregators.size(); i++) {
            Holding holding = aggregators.get(i).holding();
            if (holding != null) {
                Keyed type = Keyed.of(RowType.of(Field.optional("value", holding.element())));
                held.add(new Held(keyCount + i, holding, type, new ArrayList<>()));
            }
        }
        GroupTable others = new GroupTable(stateRow, aggregators);
        Reservation memory = new Reservation(execution.workers().memory(), step.step() + ": the list of one group");
        try (SpillFile file = execution.workers().newSpillFile()) {
            execution.<Batch>drain(
                    states.read(execution.counts(step)),
                    (batch, rejects) -> batch,
                    batch -> others.merge(storeValues(batch, held, file)));
            Batch merged = others.states().get(0).get();
            List<Vector> columns = new ArrayList<>(merged.columns());
            for (Held each : held) {
                if (!each.pieces().isEmpty()) {
                    columns.set(each.column(), settle(each, memory));
                }
            }
            Chunk row = Chunk.of(rejects -> merged.withColumns(columns));
            return Pipe.of(Feed.of(List.of(row).iterator(), memory::close), execution.counts(step));
        }
    }

    /** Returns the states without their values. */
    private Batch storeValues(Batch states, List<Held> held, SpillFile file) {
        List<Vector> columns = new ArrayList<>(states.columns());
        for (Held each : held) {
            Vector values = Holding.listsOf(columns.get(each.column())).elements();
            if (values.size() > 0) {
                Batch batch = new Batch(values.size(), List.of(values), Origins.rows("the groups", 1));
                each.pieces().add(Part.Piece.store(file, each.type(), batch));
            }
            columns.set(
                    each.column(),
                    ConstantVector.nulls(stateRow.field(each.column()).type(), states.size()));
        }
        return states.withColumns(columns);
    }

    private Vector settle(Held held, Reservation memory) {
        Holding holding = held.holding();
        Part values = new Part(held.pieces());
        return switch (holding.use()) {
            case COUNT_DISTINCT -> holding.settled(countDistinct(held.type().type(), values));
            case QUANTILE -> holding.settled(quantile(holding, values));
            case LIST -> {
                memory.require(memory.held() + 2 * values.bytes());
                yield holding.stateOf(values.concat(held.type().type()).column(0));
            }
        };
    }

    private long countDistinct(RowType type, Part values) {
        LongAdder count = new LongAdder();
        execution.<Integer>drain(
                new AggregateOperator(step, execution, type, List.of(), false)
                        .aggregate(values.read(execution.counts(step))),
                (batch, rejects) -> batch.size(),
                count::add);
        return count.sum();
    }

    private double quantile(Holding holding, Part values) {
        double place = holding.placeAmong(values.rows());
        double below = select(values, (long) place);
        return Holding.between(below, place == Math.floor(place) ? below : select(values, (long) place + 1), place);
    }

    /** Finds the value at a place among the sorted values, some of its bits in each pass over them. */
    private double select(Part values, long place) {
        long found = 0;
        long left = place;
        for (int shift = Long.SIZE - BITS_PER_PASS; shift >= 0; shift -= BITS_PER_PASS) {
            long[] counts = new long[1 << BITS_PER_PASS];
            for (Part.Piece piece : values.pieces()) {
                execution.workers().checkAlive();
                DoubleVector doubles = piece.batch().get().column(0).asDoubles();
                for (int row = 0; row < doubles.size(); row++) {
                    long bits = Double.doubleToLongBits(doubles.get(row));
                    long digits = (bits ^ (bits >> 63 | Long.MIN_VALUE)) >>> shift;
                    counts[(int) digits & (counts.length - 1)] += digits >>> BITS_PER_PASS == found ? 1 : 0;
                }
            }
            int digit = 0;
            while (left >= counts[digit]) {
                left -= counts[digit++];
            }
            found = found << BITS_PER_PASS | digit;
        }
        return Double.longBitsToDouble(found ^ (~found >> 63 | Long.MIN_VALUE));
    }
}
