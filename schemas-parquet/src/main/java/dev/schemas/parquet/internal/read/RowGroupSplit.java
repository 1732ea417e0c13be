package dev.schemas.parquet.internal.read;

import dev.schemas.batch.Batch;
import dev.schemas.error.DataException;
import dev.schemas.file.RandomInput;
import dev.schemas.io.Split;
import dev.schemas.io.SplitReader;
import dev.schemas.io.TaskContext;
import dev.schemas.parquet.internal.layout.Shape;
import dev.schemas.parquet.internal.layout.Unreadable;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One row group. It is cut into chunks of rows, whatever its size, and a page that two chunks share is decoded once.
 *
 * @param firstRow how many rows of the file come before it
 * @param places one for each leaf of the plan
 */
record RowGroupSplit(ReadPlan plan, long firstRow, long rows, List<ChunkPlace> places) implements Split {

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
            return BandReader.ifNeeded(this, input, context).orElseGet(() -> new RowGroupReader(this, input, 0));
        } catch (IOException e) {
            input.close();
            throw e;
        } catch (RuntimeException e) {
            input.close();
            throw Unreadable.at(name(), e);
        }
    }

    @Override
    public long bytes() {
        return places.stream().mapToLong(place -> place.end() - place.start()).sum();
    }

    List<PageScanner> scanners(RandomInput input) {
        List<Shape.Leaf> leaves = plan.leaves();
        return IntStream.range(0, leaves.size())
                .mapToObj(i -> new PageScanner(input, places.get(i), leaves.get(i), plan.options(), places.size()))
                .toList();
    }

    /** Returns how many rows make a batch, given the size of all columns with their dictionaries expanded, as a later step may do. */
    int batchRows(double expandedBytes) {
        // Batches of a very wide table may pass the usual size, or the cost of each would outweigh its rows.
        double batchBytes = Math.max(Batch.TARGET_BYTES, 2048.0 * places.size());
        return (int) Math.max(
                1, Math.min(Batch.TARGET_ROWS, batchBytes / Math.max(bytesPerRow(), expandedBytes / (double) rows)));
    }

    double bytesPerRow() {
        double bytes = 0;
        for (ChunkPlace place : places) {
            bytes += Math.max((double) place.plainBytes(), 8.0 * (double) place.entries());
        }
        return Math.max(1, bytes / (double) rows);
    }
}
