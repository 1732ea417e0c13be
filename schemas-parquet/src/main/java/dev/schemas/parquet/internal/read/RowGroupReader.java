package dev.schemas.parquet.internal.read;

import dev.schemas.bind.Conversion;
import dev.schemas.file.RandomInput;
import dev.schemas.io.SplitReader;
import dev.schemas.parquet.internal.layout.Unreadable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts a row group into chunks of rows. It holds a page and the dictionary of each column. */
final class RowGroupReader implements SplitReader {
    private static final int CHUNK_ROWS = 80_000;
    private static final int CHUNK_BYTES = 6 << 20;

    private final RowGroupSplit split;
    private final RandomInput input;
    private final List<PageScanner> scanners;
    private final List<Conversion> conversions;
    private final int fixedBatchRows;
    private final int chunkRows;
    private long done;

    /** With {@code fixedBatchRows} above zero, each batch but the last has that many rows. */
    RowGroupReader(RowGroupSplit split, RandomInput input, int fixedBatchRows) {
        this.split = split;
        this.input = input;
        this.scanners = split.scanners(input);
        this.conversions = scanners.stream()
                .map(scanner ->
                        StoredValues.toLogical(scanner.leaf(), split.plan().clock()))
                .toList();
        this.fixedBatchRows = fixedBatchRows;
        this.chunkRows = fixedBatchRows > 0
                ? fixedBatchRows
                : (int) Math.max(split.batchRows(0), Math.min(CHUNK_ROWS, CHUNK_BYTES / split.bytesPerRow()));
    }

    @Override
    public @Nullable RowChunk next() throws IOException {
        long left = split.rows() - done;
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
                throw Unreadable.at(ReadPlan.place(split.plan().file(), scanner.leaf()), e);
            }
        }
        int batchRows = fixedBatchRows > 0
                ? fixedBatchRows
                : split.batchRows(scanners.stream()
                        .mapToDouble(PageScanner::expandedBytes)
                        .sum());
        RowChunk chunk = new RowChunk(split.plan(), cursors, conversions, split.firstRow() + done, rows, batchRows);
        done += rows;
        return chunk;
    }

    @Override
    public void close() throws IOException {
        input.close();
    }
}
