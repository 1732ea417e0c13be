package dev.schemas.excel;

import dev.schemas.batch.Batch;
import dev.schemas.error.SchemasException;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Cuts the rows below a header into blocks, and sets apart the notes below them: sparse rows of text that end the sheet
 * and come after an empty row, or after the end of a marked table.
 */
final class TableRows implements Closeable {
    private static final int MOST_NOTES = 100;
    private static final int MOST_CELLS = 1 << 16;

    private final SheetTable table;
    private final Settings settings;
    private final SheetReader reader;
    private final LongConsumer skipped;
    private final int width;
    private final boolean findsNotes;
    private final Cells row = new Cells();

    /** Rows that are data only if enough others follow. */
    private final Deque<Cells> held = new ArrayDeque<>();

    private final Deque<Cells> released = new ArrayDeque<>();
    private long heldBytes;
    private int lastRead;
    private int lastGiven;
    private boolean ended;
    private @Nullable SchemasException failure;
    private Cells previous = new Cells();

    /** Starts below the header, and tells {@code skipped} of the rows that are left out. */
    TableRows(Book book, SheetTable table, Settings settings, LongConsumer skipped) throws IOException {
        this.table = table;
        this.settings = settings;
        this.skipped = skipped;
        this.width = table.columns().size() - table.unnamedColumns().size();
        this.findsNotes =
                settings.skipLastRows < 0 && (settings.range == null || settings.range.lastRow() == Range.ROWS);
        this.lastRead = table.body().firstRow() - 1;
        this.lastGiven = lastRead;
        this.reader = new SheetReader(book, table.sheet(), table.body());
    }

    /** Returns up to {@code most} rows, or null at the end. */
    @Nullable
    Cells next(int most) {
        Cells block = new Cells(previous.count(), previous.text.length() + 1024);
        int rows = Math.min(most, 8 * MOST_CELLS / Math.max(8, table.columns().size()) + 1);
        while (block.rows() < rows
                && block.count() < MOST_CELLS
                && block.text.length() < Batch.TARGET_BYTES
                && (!released.isEmpty() || read())) {
            if (!released.isEmpty()) {
                give(block);
            }
        }
        if (block.rows() == 0 && failure != null) {
            throw failure;
        }
        previous = block;
        return block.rows() == 0 ? null : block;
    }

    /** After the last block, returns once the rows that look like notes, but are not known to be. */
    @Nullable
    Cells doubtful() {
        Cells notes = new Cells();
        held.forEach(notes::append);
        held.clear();
        return notes.rows() == 0 ? null : notes;
    }

    double progress() {
        return reader.progress();
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }

    /** Tells whether a row is text alone, in at most half of the columns of a table. */
    static boolean looksLikeNote(Cells cells, int row, int width) {
        int filled = 0;
        for (int cell = cells.first(row); cell < cells.first(row + 1); cell++) {
            if (cells.kind(cell) != Kind.TEXT) {
                return false;
            }
            filled += cells.looksEmpty(cell) ? 0 : 1;
        }
        return filled > 0 && 2 * filled <= width;
    }

    private void give(Cells block) {
        int number = released.element().numbers()[0];
        if (settings.keepEmptyRows && number > lastGiven + 1) {
            block.endRow(++lastGiven);
            return;
        }
        if (number > lastGiven + 1) {
            skipped.accept(number - lastGiven - 1);
        }
        lastGiven = number;
        block.append(released.remove());
    }

    /** Reads one row, and holds or releases it. */
    private boolean read() {
        if (ended || !readRow()) {
            end();
            return false;
        }
        int number = row.numbers()[0];
        boolean marked = table.definedEnd() > 0;
        boolean apart = marked ? number > table.definedEnd() : !held.isEmpty() || number > lastRead + 1;
        // An empty row between the header and the first row is no end of a table.
        boolean note =
                findsNotes && apart && (marked || lastRead >= table.body().firstRow()) && looksLikeNote(row, 0, width);
        lastRead = number;
        if (marked && apart && table.hasTotals()) {
            skipped.accept(1);
        } else if (settings.skipLastRows > 0) {
            hold();
            if (held.size() > settings.skipLastRows) {
                released.add(held.remove());
            }
        } else if (note && held.size() < MOST_NOTES && heldBytes < Batch.TARGET_BYTES) {
            hold();
        } else {
            released.addAll(held);
            released.add(row);
            held.clear();
            heldBytes = 0;
        }
        return true;
    }

    /** Damage is raised after the rows that come before it. */
    private boolean readRow() {
        try {
            return reader.next(row);
        } catch (SchemasException e) {
            failure = e;
            return false;
        }
    }

    private void hold() {
        Cells copy = new Cells();
        copy.append(row);
        held.add(copy);
        heldBytes += copy.text.length();
    }

    private void end() {
        if (!ended && !held.isEmpty()) {
            boolean known = settings.skipLastRows > 0 || table.definedEnd() > 0;
            skipped.accept(lastRead - lastGiven - (known ? 0 : held.size()));
            if (known) {
                held.clear();
            }
        }
        ended = true;
    }
}
