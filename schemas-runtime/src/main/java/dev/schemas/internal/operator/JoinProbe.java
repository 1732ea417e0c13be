package dev.schemas.internal.operator;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchFaults;
import dev.schemas.batch.Rejects;
import dev.schemas.internal.engine.Operator;
import dev.schemas.internal.engine.StepCounts;
import dev.schemas.internal.plan.Join;
import dev.schemas.internal.term.Frame;
import dev.schemas.internal.term.Term;
import dev.schemas.io.Chunk;
import dev.schemas.vector.ConstantVector;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Selections;
import dev.schemas.vector.Vector;
import java.util.BitSet;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Pairs batches of left rows, which have their keys as last columns, with the rows of a table. Columns are gathered last. */
final class JoinProbe implements Operator {

    private final Join plan;
    private final JoinTable table;
    private final StepCounts counts;
    private final int leftWidth;
    private final BitSet used;
    private final UnaryOperator<Batch> thinning;
    /** Threads only ever set these, and they are read after the last left row. */
    private final boolean[] rightMatched;

    /** Gives values only in the {@code used} columns of the result. */
    JoinProbe(Join plan, JoinTable table, StepCounts counts, BitSet used) {
        this.thinning = RowOperators.onlyUsed(plan.left().rowType(), used);
        this.used = used;
        this.plan = plan;
        this.table = table;
        this.counts = counts;
        this.leftWidth = plan.left().rowType().size();
        this.rightMatched =
                new boolean[plan.kind().keepsUnmatchedRight() ? table.rows().size() : 0];
    }

    @Override
    public Chunk apply(Batch batch) {
        int[] ids =
                table.find(batch.columns().subList(leftWidth, batch.columns().size()), batch.size());
        Batch left = batch.withColumns(batch.columns().subList(0, leftWidth));
        boolean atMostOnePair = plan.residual() == null
                && ((table.isNumberedByRow() && table.weights().isNegligible())
                        || plan.kind().onlyFilters());
        return atMostOnePair ? Chunk.of(rejects -> pairOnce(left, ids)) : new Pairs(left, ids);
    }

    /** Joins when each left row gives at most one row, and its key's number is all that is needed of the right. */
    private Batch pairOnce(Batch left, int[] ids) {
        boolean keepsMatched = plan.kind() != Join.Kind.ANTI;
        boolean keepsUnmatched = plan.kind().keepsUnmatchedLeft();
        int[] leftRows = new int[ids.length];
        int count = 0;
        int unmatched = 0;
        for (int row = 0; row < ids.length; row++) {
            int id = ids[row];
            unmatched += id >>> 31;
            leftRows[count] = row;
            ids[count] = id;
            count += (id < 0 ? keepsUnmatched : keepsMatched) ? 1 : 0;
        }
        counts.unmatchedLeft().add(unmatched);
        return combine(count == left.size() ? left : thinning.apply(left).gather(leftRows, count), ids);
    }

    private Batch combine(Batch left, int[] rightRows) {
        for (int i = 0; rightMatched.length > 0 && i < left.size(); i++) {
            if (rightRows[i] >= 0) {
                rightMatched[rightRows[i]] = true;
            }
        }
        return left.append(IntStream.range(0, plan.rowType().size() - leftWidth)
                .mapToObj(column -> used.get(leftWidth + column)
                        ? table.gather(column, rightRows, left.size())
                        : ConstantVector.nulls(
                                plan.rowType().field(leftWidth + column).type(), left.size()))
                .toList());
    }

    /** Returns the right rows that no left row matched. Called after the last left row. */
    Chunk unmatchedRight() {
        int[] rows = Selections.where(rightMatched, false, rightMatched.length);
        counts.unmatchedRight().add(rows.length);
        Chunk right = SortOperator.gathering(table.rows(), () -> rows);
        return rejects -> {
            Batch batch = right.next(rejects);
            return batch == null
                    ? null
                    : batch.withColumns(plan.left().rowType().fields().stream()
                                    .<Vector>map(field -> ConstantVector.nulls(field.type(), batch.size()))
                                    .toList())
                            .append(batch.columns());
        };
    }

    /** Walks all pairs of one left batch. Each left row ends with a pair of it and -1, which is kept if no other was. */
    private final class Pairs implements Chunk {
        private final Batch left;
        private final int[] ids;
        private final int capacity;
        private final RowBytes weights;
        private int row;
        private int offset;
        private int lastMatched = -1;

        Pairs(Batch left, int[] ids) {
            this.left = left;
            this.ids = ids;
            this.weights = new RowBytes(left.columns());
            this.capacity = (int) Math.min(
                    Math.min(left.rowsPerBatch(), table.rows().rowsPerBatch()),
                    left.size() * (table.rows().size() + 1L));
        }

        @Override
        public @Nullable Batch next(Rejects rejects) {
            if (row == left.size()) {
                return null;
            }
            int[] leftRows = new int[capacity];
            int[] rightRows = new int[capacity];
            int found = candidates(leftRows, rightRows);
            LongVector passed = plan.residual() == null ? null : test(plan.residual(), leftRows, rightRows, found);
            int count = 0;
            int unmatched = 0;
            for (int i = 0; i < found; i++) {
                boolean keep;
                if (rightRows[i] < 0) {
                    unmatched += lastMatched == leftRows[i] ? 0 : 1;
                    keep = lastMatched != leftRows[i] && plan.kind().keepsUnmatchedLeft();
                } else if (passed == null || (passed.get(i) != 0 && !passed.isNull(i))) {
                    keep = !plan.kind().onlyFilters() || (plan.kind() == Join.Kind.SEMI && lastMatched != leftRows[i]);
                    lastMatched = leftRows[i];
                } else {
                    keep = false;
                }
                leftRows[count] = leftRows[i];
                rightRows[count] = rightRows[i];
                count += keep ? 1 : 0;
            }
            counts.unmatchedLeft().add(unmatched);
            return combine(thinning.apply(left).gather(leftRows, count), rightRows);
        }

        private int candidates(int[] leftRows, int[] rightRows) {
            int[] starts = table.byKey().starts();
            int count = 0;
            long bytes = 0;
            while (row < left.size() && count < capacity && bytes < Batch.TARGET_BYTES) {
                int id = ids[row];
                leftRows[count] = row;
                if (id >= 0 && starts[id] + offset < starts[id + 1]) {
                    rightRows[count++] = table.byKey().rows()[starts[id] + offset++];
                } else {
                    rightRows[count++] = -1;
                    row++;
                    offset = 0;
                }
                bytes += weights.of(leftRows[count - 1]) + table.weights().of(rightRows[count - 1]);
            }
            return count;
        }

        /** A condition that fails on a pair fails the job: neither row alone is at fault, so neither can be set aside. */
        private LongVector test(Term residual, int[] leftRows, int[] rightRows, int count) {
            Frame pairs = Frame.lazy(
                    count,
                    column -> column < leftWidth
                            ? left.column(column).gather(leftRows, count)
                            : table.gather(column - leftWidth, rightRows, count));
            BatchFaults faults = new BatchFaults(left.origins());
            Vector passed = residual.evaluate(pairs, (pair, column, value, rule, cause) -> {
                if (rightRows[pair] >= 0) {
                    faults.report(leftRows[pair], column, value, rule, cause);
                }
            });
            faults.sendTo(Rejects.THROW);
            return passed.asLongs();
        }
    }
}
