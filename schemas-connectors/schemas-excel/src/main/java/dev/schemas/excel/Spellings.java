package dev.schemas.excel;

import dev.schemas.batch.Batch;
import dev.schemas.error.DataException;
import dev.schemas.error.StorageException;
import dev.schemas.text.Slices;
import dev.schemas.text.Spelling;
import dev.schemas.text.SpellingEvidence;
import dev.schemas.type.Field;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Settles how the text cells of each column spell numbers or dates: by the first that is unambiguous. Only when a cell
 * depends on it does a second reader go through the sheet, once for all columns and no further than it must.
 */
final class Spellings implements Closeable {
    private final Book book;
    private final SheetTable table;
    private final Settings settings;
    private final Map<Integer, SpellingEvidence> evidence = new HashMap<>();
    private @Nullable TableRows rows;
    private boolean ended;

    Spellings(Book book, SheetTable table, Settings settings) {
        this.book = book;
        this.table = table;
        this.settings = settings;
    }

    /** Returns what tells the spelling of a column. All columns are named before any is asked about. */
    synchronized Supplier<Spelling> watch(int column, Field field) {
        SpellingEvidence found = new SpellingEvidence(field.type(), true);
        evidence.put(column, found);
        return () -> settle(found);
    }

    @Override
    public synchronized void close() throws IOException {
        ended = true;
        if (rows != null) {
            rows.close();
        }
    }

    private synchronized Spelling settle(SpellingEvidence found) {
        try {
            while (!found.isSettled() && !ended) {
                rows = rows != null ? rows : new TableRows(book, table, settings, count -> {});
                offer(rows.next(Batch.TARGET_ROWS));
            }
        } catch (IOException e) {
            throw StorageException.at(table.where(), e);
        } catch (DataException damage) {
            // The read itself reports it, after the rows that come before.
            ended = true;
        }
        return found.spelling();
    }

    private void offer(@Nullable Cells block) {
        ended = block == null;
        for (int cell = 0; block != null && cell < block.count(); cell++) {
            SpellingEvidence found = block.kind(cell) == Kind.TEXT ? evidence.get(block.column(cell)) : null;
            if (found != null && !found.isSettled()) {
                found.offer(new Slices(
                        block.text.data(), new int[] {block.start(cell)}, new int[] {block.end(cell)}, 1, null));
            }
        }
    }
}
