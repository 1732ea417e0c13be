package dev.schemas.internal.operator;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchFaults;
import dev.schemas.batch.Rejects;
import dev.schemas.internal.engine.Operator;
import dev.schemas.internal.plan.Explode;
import dev.schemas.internal.term.Frame;
import dev.schemas.internal.term.Term;
import dev.schemas.io.Chunk;
import dev.schemas.vector.ListVector;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Vector;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Repeats rows for the elements of their lists, a batch at a time however long a list is. */
final class ExplodeOperator implements Operator {
    private final Explode plan;
    private final UnaryOperator<Batch> thinning;

    ExplodeOperator(Explode plan, BitSet used) {
        this.plan = plan;
        BitSet repeated = (BitSet) used.clone();
        // Repeating the list itself for each of its elements would take quadratic room.
        if (plan.list() instanceof Term.Column column) {
            repeated.clear(column.index());
        }
        this.thinning = RowOperators.onlyUsed(plan.input().rowType(), repeated);
    }

    @Override
    public Chunk apply(Batch batch) {
        BatchFaults faults = RowOperators.faultsOf(plan.input().rowType(), batch);
        ListVector lists = plan.list().evaluate(Frame.of(batch), faults).asLists();
        Batch parents = thinning.apply(batch);
        int capacity = parents.rowsPerBatch();
        RowBytes weights = new RowBytes(parents.columns());
        return new Chunk() {
            private int row;
            private int position;

            @Override
            public @Nullable Batch next(Rejects rejects) {
                if (row == batch.size()) {
                    return null;
                }
                if (row == 0 && position == 0) {
                    faults.sendTo(rejects);
                }
                int[] offsets = lists.offsets();
                int room = Math.min(capacity, lists.elements().size() + batch.size());
                int[] rows = new int[room];
                int[] elements = new int[room];
                long[] positions = new long[room];
                boolean[] absent = new boolean[room];
                int count = 0;
                long bytes = 0;
                while (row < batch.size() && count < room && bytes < Batch.TARGET_BYTES) {
                    int length = offsets[row + 1] - offsets[row];
                    if ((length > 0 || plan.keepEmpty()) && !faults.isBad(row)) {
                        bytes += weights.of(row);
                        rows[count] = row;
                        elements[count] = length == 0 ? -1 : offsets[row] + position;
                        absent[count] = length == 0;
                        positions[count++] = position;
                    }
                    if (++position >= length) {
                        row++;
                        position = 0;
                    }
                }
                Vector numbers = new LongVector(count, positions, plan.keepEmpty() ? absent : null);
                return parents.gather(rows, count)
                        .append(List.of(lists.elements().gather(elements, count), numbers));
            }
        };
    }
}
