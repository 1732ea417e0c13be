package dev.schemas.parquet.internal.read;

import dev.schemas.batch.Batch;
import dev.schemas.bind.Conversion;
import dev.schemas.error.DataException;
import dev.schemas.file.RandomInput;
import dev.schemas.io.Chunk;
import dev.schemas.io.Split;
import dev.schemas.io.SplitReader;
import dev.schemas.io.TaskContext;
import dev.schemas.parquet.internal.layout.Shape;
import dev.schemas.parquet.internal.layout.Unreadable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row group. It is cut into chunks of rows, whatever its size, and a page that two chunks share is decoded once.
 *
 * @param firstRow how many rows of the file come before it
 * @param places one for each leaf of the plan
 */
record RowGroupSplit(ReadPlan plan, long firstRow, long rows, List<ChunkPlace> places) implements Split {
    private static final int CHUNK_ROWS = 80_000;
    private static final int CHUNK_BYTES = 6 << 20;

    @Override
    public String name() {
        return plan.file().path();
    }

    @Override
    public SplitReader open(TaskContext context) throws IOException {
        RandomInput input = plan.file().open();
        try {
            if (input.length() != plan.length()) {
                throw new DataException(plan.file() + ": the file changed while it was being read; run the job again");
            }
            return new Reader(this, input);
        } catch (IOException e) {
            input.close();
            throw e;
        } catch (RuntimeException e) {
            input.close();
            throw Unreadable.at(name(), e);
        }
    }

    private double bytesPerRow() {
        double bytes = 0;
        for (ChunkPlace place : places) {
            bytes += Math.max((double) place.plainBytes(), 8.0 * (double) place.entries());
        }
        return Math.max(1, bytes / (double) rows);
    }

    private static final class Reader implements SplitReader {
        private final RowGroupSplit split;
        private final RandomInput input;
        private final List<PageScanner> scanners = new ArrayList<>();
        private final List<Conversion> conversions = new ArrayList<>();

        private final int chunkRows;
        private long done;

        Reader(RowGroupSplit split, RandomInput input) {
            this.split = split;
            this.input = input;
            for (Shape.Leaf leaf : split.plan.leaves()) {
                scanners.add(new PageScanner(
                        input, split.places.get(scanners.size()), leaf, split.plan.options(), split.places.size()));
                conversions.add(StoredValues.toLogical(leaf, split.plan.clock()));
            }
            chunkRows = (int)
                    Math.max(batchRows(split.bytesPerRow()), Math.min(CHUNK_ROWS, CHUNK_BYTES / split.bytesPerRow()));
        }

        @Override
        public @Nullable Chunk next() throws IOException {
            long left = split.rows - done;
            if (left == 0) {
                return null;
            }
            // A row group of moderate size stays whole: it often has one page for each column.
            int rows = left < 2L * chunkRows ? (int) left : chunkRows;
            List<ColumnCursor> cursors = new ArrayList<>(scanners.size());
            for (PageScanner scanner : scanners) {
                try {
                    cursors.add(new ColumnCursor(scanner.next(rows, rows == left)));
                } catch (RuntimeException e) {
                    throw Unreadable.at(ReadPlan.place(split.plan.file(), scanner.leaf()), e);
                }
            }
            // A later step may expand what a dictionary has kept small.
            double expanded =
                    scanners.stream().mapToDouble(PageScanner::expandedBytes).sum() / (double) split.rows;
            int batchRows = batchRows(Math.max(split.bytesPerRow(), expanded));
            Chunk chunk = new RowChunk(split.plan, cursors, conversions, split.firstRow + done, rows, batchRows);
            done += rows;
            return chunk;
        }

        private int batchRows(double bytesPerRow) {
            // Batches of a very wide table may pass the usual size, or the cost of each would outweigh its rows.
            double batchBytes = Math.max(Batch.TARGET_BYTES, 2048.0 * scanners.size());
            return (int) Math.max(1, Math.min(Batch.TARGET_ROWS, batchBytes / bytesPerRow));
        }

        @Override
        public void close() throws IOException {
            input.close();
        }
    }
}
