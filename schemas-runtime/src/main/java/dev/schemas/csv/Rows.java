package dev.schemas.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.batch.Origins;
import dev.schemas.file.DataFile;
import dev.schemas.text.CellRules;
import java.util.Arrays;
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
        int all = Block.count(block.rowEnds, block.length);
        int cells = Block.count(block.cellEnds, Block.words(block.length) << 6);
        if (bounds.length < cells + 17) {
            bounds = new int[cells + cells / 8 + 17];
        }
        if (lasts.length < all + 2) {
            lasts = new int[all + all / 8 + 2];
            firsts = new int[lasts.length];
            lines = new int[lasts.length];
        }
        findCells();
        if (block.hasQuotedLines) {
            findLines();
        }
        select(all, columns);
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

    /** Turns bits into positions. Writing eight whether they are there or not spares the branch predictor. */
    private void findCells() {
        int[] out = bounds;
        int[] rowLasts = lasts;
        long[] cellEnds = block.cellEnds;
        long[] rowEnds = block.rowEnds;
        out[0] = -1;
        int found = 1;
        int rows = 0;
        int words = Block.words(block.length);
        for (int word = 0; word < words; word++) {
            long cells = cellEnds[word];
            long ends = rowEnds[word];
            int afterRows = rows + Long.bitCount(ends);
            rowLasts[rows] = found + Long.bitCount(cells & (ends - 1) & ~ends);
            for (ends &= ends - 1; ends != 0; ends &= ends - 1) {
                rowLasts[++rows] = found + Long.bitCount(cells & (ends - 1) & ~ends);
            }
            rows = afterRows;
            int base = word << 6;
            int afterCells = found + Long.bitCount(cells);
            cells = writeFour(cells, base, out, found);
            cells = writeFour(cells, base, out, found + 4);
            for (int at = found + 8; cells != 0; at += 8) {
                cells = writeFour(writeFour(cells, base, out, at), base, out, at + 4);
            }
            found = afterCells;
        }
    }

    private static long writeFour(long bits, int base, int[] out, int at) {
        long second = bits & (bits - 1);
        long third = second & (second - 1);
        long fourth = third & (third - 1);
        out[at] = base + Long.numberOfTrailingZeros(bits);
        out[at + 1] = base + Long.numberOfTrailingZeros(second);
        out[at + 2] = base + Long.numberOfTrailingZeros(third);
        out[at + 3] = base + Long.numberOfTrailingZeros(fourth);
        return fourth & (fourth - 1);
    }

    private void findLines() {
        int before = 0;
        int row = 0;
        lines[0] = 0;
        for (int word = 0; word < Block.words(block.length); word++) {
            for (long ends = block.rowEnds[word]; ends != 0; ends &= ends - 1) {
                lines[++row] = before + Long.bitCount(block.lineEnds[word] & (ends ^ (ends - 1)));
            }
            before += Long.bitCount(block.lineEnds[word]);
        }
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
