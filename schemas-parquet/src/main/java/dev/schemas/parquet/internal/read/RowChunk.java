package dev.schemas.parquet.internal.read;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchFaults;
import dev.schemas.batch.Faults;
import dev.schemas.batch.Origins;
import dev.schemas.batch.Rejects;
import dev.schemas.bind.Conversion;
import dev.schemas.io.Chunk;
import dev.schemas.parquet.internal.layout.Shape;
import dev.schemas.parquet.internal.layout.Unreadable;
import dev.schemas.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Consecutive rows of a row group: reads their columns, puts nested ones together and binds them. */
final class RowChunk implements Chunk {
    private final ReadPlan plan;
    private final List<ColumnCursor> cursors;
    private final List<Conversion> conversions;
    private final int batchRows;
    private long nextRow;
    private int rowsLeft;
    private boolean begun;

    /** There is a cursor and a conversion for each leaf of the plan. */
    RowChunk(
            ReadPlan plan,
            List<ColumnCursor> cursors,
            List<Conversion> conversions,
            long firstRow,
            int rows,
            int batchRows) {
        this.plan = plan;
        this.cursors = cursors;
        this.conversions = conversions;
        this.batchRows = batchRows;
        nextRow = firstRow;
        rowsLeft = rows;
    }

    @Override
    public @Nullable Batch next(Rejects rejects) {
        if (!hasRows()) {
            return null;
        }
        BatchFaults faults = new BatchFaults(nextOrigins());
        return plan.binding().apply(nextUnbound(faults), faults, rejects);
    }

    boolean hasRows() {
        return rowsLeft > 0;
    }

    Origins nextOrigins() {
        return Origins.rows(plan.file().path(), nextRow + 1);
    }

    /** Returns the next batch with its columns as they are stored. */
    Batch nextUnbound(Faults faults) {
        int rows = Math.min(batchRows, rowsLeft);
        Assembly assembly = new Assembly(faults);
        Batch read;
        if (!begun) {
            begun = true;
            shareDecoding();
        }
        try {
            for (int i = 0; i < cursors.size(); i++) {
                assembly.add(read(cursors.get(i), rows), conversions.get(i));
            }
            List<Vector> columns = new ArrayList<>(plan.columns().size());
            for (Shape column : plan.columns()) {
                columns.add(assembly.build(column, column.field().column(), rows));
            }
            read = new Batch(rows, columns, nextOrigins());
        } catch (RuntimeException e) {
            throw Unreadable.at(plan.file().path(), e);
        }
        nextRow += rows;
        rowsLeft -= rows;
        return read;
    }

    /** Chunks that share their pages would otherwise wait for each other, column after column. */
    private void shareDecoding() {
        try {
            cursors.forEach(ColumnCursor::decodeUnclaimed);
        } catch (RuntimeException damaged) {
            // Reading the page throws this again, with its column and row.
        }
    }

    private ColumnSlice read(ColumnCursor cursor, int rows) {
        try {
            return cursor.read(rows);
        } catch (RuntimeException e) {
            throw Unreadable.at(ReadPlan.place(plan.file(), cursor.leaf()) + ", from row " + (nextRow + 1), e);
        }
    }
}
