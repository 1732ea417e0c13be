package dev.schemas.excel;

import dev.schemas.batch.Batch;
import dev.schemas.error.DataException;
import dev.schemas.file.DataFile;
import dev.schemas.io.Chunk;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.Split;
import dev.schemas.io.SplitReader;
import dev.schemas.io.TaskContext;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one sheet.
 *
 * @param checksum that of the workbook in which the table was found
 */
record ExcelSplit(DataFile file, Settings settings, SheetTable table, long checksum, ScanRequest request)
        implements Split {
    @Override
    public String name() {
        return file.path();
    }

    @Override
    public SplitReader open(TaskContext context) throws IOException {
        Book book = Book.open(file, settings, context);
        try {
            if (book.checksum() != checksum) {
                throw new DataException(file + ": the workbook changed after the job began; run it again");
            }
            book.strings().readAll();
            context.countSkippedLines(table.skippedRows());
            return new Reader(book, this, context);
        } catch (IOException | RuntimeException e) {
            book.close();
            throw e;
        }
    }

    private static final class Reader implements SplitReader {
        private final Book book;
        private final TaskContext context;
        private final Spellings spellings;
        private final BlockDecoder decoder;
        private final TableRows rows;

        Reader(Book book, ExcelSplit split, TaskContext context) throws IOException {
            SheetTable table = split.table();
            this.book = book;
            this.context = context;
            this.spellings = new Spellings(book, table, split.settings());
            this.decoder = new BlockDecoder(
                    table.where(),
                    table.columns(),
                    table.unnamedColumns(),
                    split.settings(),
                    split.request(),
                    spellings::watch);
            this.rows = new TableRows(book, table, split.settings(), context::countSkippedLines);
        }

        @Override
        public @Nullable Chunk next() {
            Cells block = rows.next(Batch.TARGET_ROWS);
            if (block != null) {
                return Chunk.of(rejects -> decoder.decode(block, rejects));
            }
            Cells notes = rows.doubtful();
            return notes == null
                    ? null
                    : Chunk.of(rejects -> decoder.decodeNotes(notes, rejects, context::countSkippedLines));
        }

        @Override
        public double progress() {
            return rows.progress();
        }

        @Override
        public void close() throws IOException {
            try (book;
                    spellings) {
                rows.close();
            }
        }
    }
}
