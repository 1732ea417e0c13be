package dev.schemas.csv;

import dev.schemas.batch.Faults;
import dev.schemas.text.CellRules;
import dev.schemas.text.Slices;
import dev.schemas.vector.Words;
import org.jspecify.annotations.Nullable;

/**
 * Gives one column of some rows as slices of their block, with quotes and escapes taken off. Each step is a short loop
 * that runs only if the block or the options need it. Used over and over, on one thread at a time.
 */
final class Cells {
    /** For a look at cells whose faults the read itself will report. */
    static final Faults IGNORED = (row, column, value, rule, cause) -> {};

    static final String TEXT_AFTER_QUOTE = "goes on after its closing quote; a quote inside a quoted cell is"
            + " written twice. If the file has another rule, say escape(...) or noQuotes()";

    private final Settings settings;
    private final Rows rows;
    private final byte[] delimiter;
    private int[] starts = new int[0];
    private int[] ends = new int[0];
    private int[] later = new int[0];
    private boolean @Nullable [] nulls;
    private int count;

    Cells(Settings settings, Rows rows) {
        this.settings = settings;
        this.rows = rows;
        this.delimiter = settings.delimiterBytes();
    }

    /**
     * Returns the cells of {@code size} rows, which hold until the next call. Cells are unescaped where they lie, so
     * each may be asked for only once.
     */
    Slices column(int column, boolean last, int from, int size, NullRule rule, Faults faults) {
        start(size);
        if (rows.hasOddRows()) {
            locateAmongOddRows(column, from);
        } else {
            locate(column, last, from);
        }
        return finish(rule, rows.mayBeQuoted(column), faults);
    }

    /** Returns the cells of one row, of any kind. */
    Slices row(int row, Faults faults) {
        start(rows.cellCount(row));
        for (int cell = 0; cell < count; cell++) {
            starts[cell] = rows.cellStart(row, cell);
            ends[cell] = rows.cellEnd(row, cell);
        }
        return finish(NullRule.NEVER, true, faults);
    }

    private void start(int size) {
        if (starts.length < size) {
            starts = new int[size + size / 8];
            ends = new int[starts.length];
            later = new int[starts.length];
        }
        count = size;
        nulls = null;
    }

    private Slices finish(NullRule rule, boolean mayBeQuoted, Faults faults) {
        Block block = rows.block();
        byte[] data = block.data;
        if (settings.trim) {
            trim(data);
        }
        if (rule.empty()) {
            markEmpty();
        }
        if (!rule.unquoted().isEmpty()) {
            mark(data, rule.unquoted(), false);
        }
        if ((mayBeQuoted && anyIsQuoted(data)) || (block.hasEscapes && settings.escape != Settings.NONE)) {
            unquote(block, faults);
        }
        if (!rule.padded().isEmpty()) {
            mark(data, rule.padded(), true);
        }
        return new Slices(data, starts, ends, count, nulls);
    }

    private void locate(int column, boolean last, int from) {
        int[] bounds = rows.bounds;
        int[] firsts = rows.firsts;
        int[] cellStarts = starts;
        int[] cellEnds = ends;
        int gap = last ? 0 : delimiter.length - 1;
        for (int row = 0; row < count; row++) {
            int index = firsts[from + row] + column;
            cellStarts[row] = bounds[index] + 1;
            cellEnds[row] = bounds[index + 1] - gap;
        }
        if (last && rows.block().hasReturns) {
            byte[] data = rows.block().data;
            for (int row = 0; row < count; row++) {
                int end = cellEnds[row];
                boolean beforeLineFeed = end > cellStarts[row] && data[end - 1] == '\r' && data[end] == '\n';
                cellEnds[row] = beforeLineFeed ? end - 1 : end;
            }
        }
    }

    private void locateAmongOddRows(int column, int from) {
        for (int row = 0; row < count; row++) {
            Rows.Kind kind = rows.kind(from + row);
            if (kind == Rows.Kind.REGULAR) {
                starts[row] = rows.cellStart(from + row, column);
                ends[row] = rows.cellEnd(from + row, column);
            } else {
                starts[row] = rows.end(from + row) - 1;
                ends[row] = starts[row];
                if (kind != Rows.Kind.EMPTY) {
                    mask()[row] = true;
                }
            }
        }
    }

    private void trim(byte[] data) {
        for (int row = 0; row < count; row++) {
            starts[row] = CellRules.skipSpaces(data, starts[row], ends[row]);
            ends[row] = CellRules.skipSpacesBack(data, starts[row], ends[row]);
        }
    }

    private void markEmpty() {
        int first = 0;
        while (first < count && starts[first] != ends[first]) {
            first++;
        }
        if (first < count) {
            boolean[] mask = mask();
            for (int row = first; row < count; row++) {
                mask[row] = (starts[row] - ends[row]) >>> 31 == 0;
            }
        }
    }

    private void mark(byte[] data, NullTexts texts, boolean padded) {
        for (int row = 0; row < count; row++) {
            if (padded
                    ? texts.matchesTrimmed(data, starts[row], ends[row])
                    : texts.matches(data, starts[row], ends[row])) {
                mask()[row] = true;
                ends[row] = starts[row];
            }
        }
    }

    private boolean anyIsQuoted(byte[] data) {
        int[] cellStarts = starts;
        byte quote = (byte) settings.quote;
        for (int row = 0; row < count; row++) {
            if (data[cellStarts[row]] == quote) {
                return true;
            }
        }
        return false;
    }

    /** Away from the bytes that the scanner marked, a cell that starts with a quote ends with its only other one. */
    private void unquote(Block block, Faults faults) {
        byte[] data = block.data;
        boolean[] escapes = block.escapes;
        boolean hasEscapes = block.hasEscapes;
        int[] cellStarts = starts;
        int[] cellEnds = ends;
        int quote = settings.quote == Settings.NONE ? 256 : settings.quote;
        int doubtful = 0;
        for (int row = 0; row < count; row++) {
            int from = cellStarts[row];
            int to = cellEnds[row];
            if (hasEscapes && (escapes[from >>> 6] || escapes[to >>> 6] || to - from > 64)) {
                later[doubtful++] = row;
            } else {
                int quoted = ((((data[from] & 0xFF) ^ quote) - 1) & (from - to)) >>> 31;
                cellStarts[row] = from + quoted;
                cellEnds[row] = to - quoted;
            }
        }
        for (int i = 0; i < doubtful; i++) {
            unescape(data, later[i], faults);
        }
    }

    private void unescape(byte[] data, int row, Faults faults) {
        int from = starts[row];
        int to = ends[row];
        boolean quoted = from < to && (data[from] & 0xFF) == settings.quote;
        boolean escaped = settings.escape != Settings.NONE && indexOf(data, from, to, settings.escape) < to;
        if (escaped || (quoted && indexOf(data, from + 1, to, settings.quote) != to - 1)) {
            rewrite(data, row, quoted, faults);
        } else if (quoted) {
            starts[row] = from + 1;
            ends[row] = to - 1;
        }
    }

    private void rewrite(byte[] data, int row, boolean quoted, Faults faults) {
        rows.beforeRewriting();
        int from = starts[row];
        int to = ends[row];
        int end = from;
        for (int at = quoted ? from + 1 : from; at < to; at++) {
            int next = data[at] & 0xFF;
            if (next == settings.escape && at + 1 < to && escaped(data[at + 1]) >= 0) {
                next = escaped(data[++at]);
            } else if (quoted && next == settings.quote) {
                if (at + 1 == to || data[at + 1] != data[at]) {
                    if (CellRules.skipSpaces(data, at + 1, to) < to) {
                        faults.report(row, rows.text(from, to), TEXT_AFTER_QUOTE);
                    }
                    break;
                }
                at++;
            }
            data[end++] = (byte) next;
        }
        ends[row] = end;
    }

    /** Returns what the byte after an escape stands for, or -1 if the escape is itself ordinary there. */
    private int escaped(byte following) {
        int next = following & 0xFF;
        if (settings.spellsControlCharacters() && (next == 'n' || next == 'r' || next == 't')) {
            return next == 'n' ? '\n' : next == 'r' ? '\r' : '\t';
        }
        boolean special = next == settings.escape
                || next == settings.quote
                || next == settings.comment
                || next == '\n'
                || next == '\r'
                || following == delimiter[0];
        return special ? next : -1;
    }

    private boolean[] mask() {
        boolean[] mask = nulls == null ? new boolean[count] : nulls;
        nulls = mask;
        return mask;
    }

    /** Returns the position of a byte, or one at or past {@code to}. */
    static int indexOf(byte[] data, int from, int to, int wanted) {
        long pattern = Words.repeat(wanted);
        for (int at = from; at < to; at += 8) {
            long found = Words.equalBytes(Words.get(data, at), pattern);
            if (found != 0) {
                return at + (Long.numberOfTrailingZeros(found) >>> 3);
            }
        }
        return to;
    }
}
