package dev.schemas.internal.operator;

import dev.schemas.batch.Batch;
import dev.schemas.batch.Origins;
import dev.schemas.batch.Rejects;
import dev.schemas.io.Chunk;
import dev.schemas.vector.Selections;
import dev.schemas.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column that is not built yet: each row has the value at its pick, or null at -1. */
record Picked(Vector values, int[] picks, RowBytes weights) {
    Picked(Vector values, int[] picks) {
        this(values, picks, new RowBytes(List.of(values)));
    }

    static Picked of(Vector column) {
        return new Picked(column, Selections.range(0, column.size()));
    }

    /** Returns a range of rows, batch by batch, with this column put in at {@code index}. */
    Chunk insertedInto(Batch rows, int index, int from, int to) {
        int most = rows.rowsPerBatch();
        return new Chunk() {
            private int end = from;

            @Override
            public @Nullable Batch next(Rejects rejects) {
                int start = end;
                for (long bytes = 0; end < to && end - start < most && bytes < Batch.TARGET_BYTES; end++) {
                    bytes += weights.of(picks[end]);
                }
                if (start == end) {
                    return null;
                }
                Batch slice = rows.slice(start, end);
                List<Vector> columns = new ArrayList<>(slice.columns());
                columns.add(index, values.gather(Arrays.copyOfRange(picks, start, end), slice.size()));
                return new Batch(slice.size(), columns, Origins.of(slice.origins()::at));
            }
        };
    }
}
