package dev.schemas.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.batch.Origins;
import dev.schemas.file.DataFile;
import dev.schemas.text.CellRules;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The rows of one block, and where their cells lie. It is used over and over, on one thread at a time. */
final class Rows {
    /** What a row is, apart from the values in it. */
    enum Kind {
        /** It has as many cells as the header. */
        REGULAR,
        /** It has more or fewer. */
        RAGGED,
        /** It is blank or has only delimiters, and the options keep it. */
        EMPTY,
        /** It has {@code \N} in every cell. */
        NULLS
    }

    private final DataFile file;
    private final Settings settings;
    private final int delimiterLength;

    /** The first bytes of those rows that may be empty, a comment or all null. */
    private final boolean[] needsLook = new boolean[256];

    private Block block = new Block();
    private byte[] original = new byte[0];
    private boolean rewritten;

    /** Where each cell ends, after a -1 for the start of the block. */
    int[] bounds = new int[0];

    /** For each row that is kept, the index in {@link #bounds} before its first cell. */
    int[] firsts = new int[0];

    private int[] lasts = new int[0];
    private int[] lines = new int[0];
    private Kind @Nullable [] kinds;
    private int count;
    private int skipped;
    private final BitSet quotedColumns = new BitSet();
    private boolean quotedAnywhere;

    Rows(DataFile file, Settings settings) {
        this.file = file;
        this.settings = settings;
        this.delimiterLength = settings.delimiterBytes().length;
        for (int first :
                new int[] {' ', '\t', '\r', '\n', '\\', 0xC2, settings.delimiterBytes()[0] & 0xFF, settings.comment}) {
            needsLook[first == Settings.NONE ? ' ' : first] = true;
        }
    }

    /** Finds the rows of a block, less comments and empty rows, and compares each with the number of columns. */
    void index(Block next, int columns) {
        block = next;
        rewritten = false;
        kinds = null;
        int all = Bits.count(block.rowEnds, block.length);
        int cells = Bits.count(block.cellEnds, Bits.words(block.length) << 6);
        if (bounds.length < cells + 17) {
            bounds = new int[cells + cells / 8 + 17];
        }
        if (lasts.length < all + 2) {
            lasts = new int[all + all / 8 + 2];
            firsts = new int[lasts.length];
            lines = new int[lasts.length];
        }
        Bits.findCells(block, bounds, lasts);
        if (block.hasQuotedLines) {
            Bits.findLines(block, lines);
        }
        select(all, columns);
        findQuotedColumns(columns);
        if (block.length > settings.maxCellBytes) {
            checkCellSizes();
        }
    }

    Block block() {
        return block;
    }

    int count() {
        return count;
    }

    /** Returns how many comments and empty rows were left out. */
    int skipped() {
        return skipped;
    }

    /** Tells whether some row is not {@link Kind#REGULAR}. */
    boolean hasOddRows() {
        return kinds != null;
    }

    /** Tells whether a column may have a quoted cell. */
    boolean mayBeQuoted(int column) {
        return quotedAnywhere || quotedColumns.get(column);
    }

    Kind kind(int row) {
        Kind kind = kinds == null ? null : kinds[row];
        return kind == null ? Kind.REGULAR : kind;
    }

    int cellCount(int row) {
        return lasts[row] - firsts[row];
    }

    long line(int row) {
        return block.firstLine + lines[row];
    }

    /** Returns the position after a row's line end. */
    int end(int row) {
        return bounds[lasts[row]] + 1;
    }

    int cellStart(int row, int cell) {
        return bounds[firsts[row] + cell] + 1;
    }

    int cellEnd(int row, int cell) {
        return endOfCell(firsts[row] + cell, lasts[row]);
    }

    /** Returns a row as the file spells it, without its line end. */
    String text(int row) {
        return text(cellStart(row, 0), cellEnd(row, cellCount(row) - 1));
    }

    String text(int from, int to) {
        return new String(rewritten ? original : block.data, from, to - from, UTF_8);
    }

    /** Keeps a copy of the block for {@link #text}. Called before a cell is changed where it lies. */
    void beforeRewriting() {
        if (!rewritten) {
            if (original.length < block.length) {
                original = new byte[block.capacity() + 1];
            }
            System.arraycopy(block.data, 0, original, 0, block.length);
            rewritten = true;
        }
    }

    Origins origins(int from, int size) {
        if (lines[from + size - 1] - lines[from] == size - 1) {
            return Origins.lines(file.path(), line(from));
        }
        long[] numbers = new long[size];
        Arrays.setAll(numbers, row -> line(from + row));
        return Origins.lines(file.path(), numbers);
    }

    private void select(int all, int columns) {
        byte[] data = block.data;
        boolean quotedLines = block.hasQuotedLines;
        int kept = 0;
        int first = 0;
        for (int row = 0; row < all; row++) {
            int last = lasts[row];
            firsts[kept] = first;
            lasts[kept] = last;
            lines[kept] = quotedLines ? lines[row] : row;
            boolean plain = last - first == columns && !needsLook[data[bounds[first] + 1] & 0xFF];
            if (plain || keeps(kept, columns, all)) {
                kept++;
            }
            first = last;
        }
        count = kept;
        skipped = all - kept;
    }

    /** Where quotes are few, finding their columns costs less than looking at every cell. */
    private void findQuotedColumns(int columns) {
        int quoted = Bits.count(block.quotedStarts, block.length);
        quotedColumns.clear();
        quotedAnywhere = quoted > 0 && (hasOddRows() || skipped > 0 || quoted > count * (long) columns / 16);
        int cellsBefore = 0;
        for (int word = 0; quoted > 0 && !quotedAnywhere; word++) {
            for (long starts = block.quotedStarts[word]; starts != 0; starts &= starts - 1) {
                quotedColumns.set(
                        (cellsBefore + Long.bitCount(block.cellEnds[word] & (starts - 1) & ~starts)) % columns);
                quoted--;
            }
            cellsBefore += Long.bitCount(block.cellEnds[word]);
        }
    }

    /** Looks at a row more closely, and notes its kind. */
    private boolean keeps(int row, int columns, int all) {
        if (cellCount(row) > settings.maxColumns) {
            throw BlockReader.tooManyColumns(file, line(row), settings);
        }
        byte[] data = block.data;
        boolean blank = true;
        boolean nulls = true;
        for (int cell = 0; cell < cellCount(row) && (blank || nulls); cell++) {
            int from = cellStart(row, cell);
            int to = cellEnd(row, cell);
            blank = blank && CellRules.skipSpaces(data, from, to) == to;
            nulls = nulls && to - from == 2 && data[from] == '\\' && data[from + 1] == 'N';
        }
        if ((data[cellStart(row, 0)] & 0xFF) == settings.comment || (blank && !settings.keepEmptyRows)) {
            return false;
        }
        boolean ragged = cellCount(row) != columns;
        if (ragged || nulls) {
            kinds = kinds == null ? new Kind[all] : kinds;
            kinds[row] = blank ? Kind.EMPTY : ragged ? Kind.RAGGED : Kind.NULLS;
        }
        return true;
    }

    private int endOfCell(int index, int last) {
        int end = bounds[index + 1];
        if (index + 1 < last) {
            return end - (delimiterLength - 1);
        }
        byte[] data = rewritten ? original : block.data;
        return end > bounds[index] + 1 && data[end - 1] == '\r' && data[end] == '\n' ? end - 1 : end;
    }

    private void checkCellSizes() {
        for (int row = 0; row < count; row++) {
            for (int cell = 0; cell < cellCount(row); cell++) {
                int from = cellStart(row, cell);
                int quotes = block.data[from] == settings.quote ? 2 : 0;
                if (cellEnd(row, cell) - from - quotes > settings.maxCellBytes) {
                    throw BlockReader.cellTooLarge(file, block.lineOf(from), settings);
                }
            }
        }
    }
}
