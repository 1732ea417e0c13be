package dev.schemas.csv;

import static java.util.Objects.requireNonNull;

import dev.schemas.error.DataException;
import dev.schemas.error.StorageException;
import dev.schemas.file.ReadMeter;
import dev.schemas.text.Slices;
import dev.schemas.text.Spelling;
import dev.schemas.text.SpellingEvidence;
import dev.schemas.type.ListType;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Settles how each column of a file spells its numbers or dates: by its first unambiguous value, so that the result
 * never depends on threads. The first rows are looked at in planning. If a value later needs a spelling that they did
 * not tell, a second reader goes through the file, once for all columns and no further than it must.
 */
final class Spellings implements Closeable {
    private static final int EARLY_BYTES = 16 << 10;

    private final CsvFile file;
    private final List<CellColumn> columns;
    private final @Nullable SpellingEvidence[] evidence;
    private final Block block = new Block();
    private final Rows rows;
    private final Cells cells;
    private @Nullable BlockReader reader;
    private boolean ended;

    Spellings(CsvFile file, List<CellColumn> columns) {
        this.file = file;
        this.columns = columns;
        this.rows = new Rows(file.file(), file.settings());
        this.cells = new Cells(file.settings(), rows);
        this.evidence = new SpellingEvidence[columns.size()];
        for (int i = 0; i < evidence.length; i++) {
            if (columns.get(i).spelling() == null) {
                evidence[i] = new SpellingEvidence(
                        columns.get(i).valueField().type(), file.settings().pointIsPlain());
            }
        }
    }

    /** Returns the columns with the spellings that the first rows tell. */
    static List<CellColumn> settleEarly(CsvFile file, Head head, List<CellColumn> columns) {
        Spellings early = new Spellings(file, columns);
        early.reader = new BlockReader(
                file.file(),
                head.from(file.dataStart(), Integer.MAX_VALUE),
                file.firstLine(),
                file.settings().with(copy -> copy.maxCellBytes = Math.min(copy.maxCellBytes, EARLY_BYTES)),
                EARLY_BYTES);
        if (columns.stream().anyMatch(column -> column.spelling() == null)) {
            early.advance(early.reader);
        }
        boolean whole = !early.ended && early.reader.isAtEnd();
        List<CellColumn> settled = new ArrayList<>(columns);
        for (int i = 0; i < columns.size(); i++) {
            SpellingEvidence found = early.evidence[i];
            if (found != null && (found.isSettled() || whole)) {
                settled.set(i, columns.get(i).spelt(found.spelling()));
            }
        }
        return List.copyOf(settled);
    }

    /** Returns the spelling of the column at an index into those given, reading on until a value tells it. */
    synchronized Spelling of(int column) {
        SpellingEvidence found = requireNonNull(evidence[column]);
        try {
            while (!found.isSettled() && !ended) {
                reader = reader == null ? file.open(new ReadMeter()) : reader;
                advance(reader);
            }
        } catch (IOException e) {
            throw StorageException.at(file.file().path(), e);
        }
        return found.spelling();
    }

    @Override
    public synchronized void close() throws IOException {
        ended = true;
        if (reader != null) {
            reader.close();
        }
    }

    private void advance(BlockReader from) {
        try {
            ended = !from.next(block);
            if (!ended) {
                rows.index(block, file.columns().size());
            }
        } catch (DataException damage) {
            // The read itself reports it, after the rows that come before.
            ended = true;
        }
        for (int i = 0; i < evidence.length && !ended; i++) {
            SpellingEvidence found = evidence[i];
            if (found != null && !found.isSettled()) {
                CellColumn column = columns.get(i);
                boolean last = column.index() == file.columns().size() - 1;
                NullRule rule = NullRule.of(column.field(), file.settings());
                Slices text = cells.column(column.index(), last, 0, rows.count(), rule, Cells.IGNORED);
                found.offer(
                        column.field().type() instanceof ListType
                                ? Lists.split(text, file.settings()).elements()
                                : text);
            }
        }
    }
}
