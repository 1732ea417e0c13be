package dev.schemas.csv;

import dev.schemas.text.CellRules;
import dev.schemas.vector.Words;
import java.util.Arrays;

/**
 * Marks where cells, rows and lines end. It takes 64 bytes at a time, eight in each step, and hides what is quoted
 * behind a prefix XOR of the quotes. Where that is wrong, as after a quote in the middle of a cell, it takes the same
 * 64 bytes one by one.
 *
 * <p>A line ends at LF or at a CR that no LF follows. A quote opens a quoted cell only at the start of the cell.
 */
final class Scanner {
    private static final long LOW_BITS = ~Words.HIGH_BITS;
    private static final long LINE_FEEDS = Words.repeat('\n');
    private static final long RETURNS = Words.repeat('\r');

    /** Multiplying by this moves the high bits of all eight bytes into the highest byte. */
    private static final long GATHER = 0x0002040810204081L;

    private static final long HIGHEST_BYTE = 0xFFL << 56;

    private final Settings settings;
    private final byte[] delimiter;
    private final long delimiters;
    private final long quotes;
    private final boolean alwaysCareful;
    private final boolean hasRareMarks;

    // What the bytes so far leave behind.
    private boolean inQuotes;
    private boolean atCellStart;
    private boolean afterClosingQuote;
    private boolean afterEscape;
    private boolean inComment;

    Scanner(Settings settings) {
        this.settings = settings;
        this.delimiter = settings.delimiterBytes();
        this.delimiters = Words.repeat(delimiter[0]);
        this.quotes = Words.repeat(settings.quote);
        this.alwaysCareful = delimiter.length > 1 || settings.trim;
        this.hasRareMarks = settings.escape != Settings.NONE || settings.comment != Settings.NONE;
    }

    /** Marks the first {@code length} bytes, which start a row. If the last is a CR, the one after it must be there. */
    void scan(Block block, int length) {
        block.reserveBits(length);
        Arrays.fill(block.quotedStarts, 0);
        block.hasReturns = false;
        block.hasQuotedLines = false;
        block.hasEscapes = false;
        Arrays.fill(block.escapes, false);
        block.hasTextAfterQuote = false;
        inQuotes = false;
        atCellStart = true;
        afterClosingQuote = false;
        afterEscape = false;
        inComment = false;
        for (int word = 0; word < Bits.words(length); word++) {
            int from = word << 6;
            if (length - from < 64
                    || alwaysCareful
                    || (hasRareMarks && meetsRareMark(block.data, from))
                    || !quick(block, word)) {
                careful(block, word, Math.min(length, from + 64));
            }
        }
    }

    /** Tells whether the bytes last scanned end inside a quoted cell. */
    boolean endedInQuotes() {
        return inQuotes;
    }

    private boolean quick(Block block, int word) {
        byte[] data = block.data;
        int from = word << 6;
        long cells = 0;
        long lines = 0;
        long noQuote = -1;
        long noReturn = -1;
        for (int step = 0; step < 64; step += 8) {
            long bytes = Words.get(data, from + step);
            long low = bytes & LOW_BITS;
            long ascii = ~bytes & Words.HIGH_BITS;
            cells = (cells >>> 8) | (((~((low ^ delimiters) + LOW_BITS) & ascii) * GATHER) & HIGHEST_BYTE);
            lines = (lines >>> 8) | (((~((low ^ LINE_FEEDS) + LOW_BITS) & ascii) * GATHER) & HIGHEST_BYTE);
            noQuote &= (low ^ quotes) + LOW_BITS;
            noReturn &= (low ^ RETURNS) + LOW_BITS;
        }
        long returns = 0;
        if ((~noReturn & Words.HIGH_BITS) != 0) {
            returns = find(data, from, RETURNS);
            lines |= returns & ~((lines >>> 1) | (data[from + 64] == '\n' ? Long.MIN_VALUE : 0));
            block.hasReturns |= returns != 0;
        }
        if (((~noQuote & Words.HIGH_BITS) != 0 && settings.quote != Settings.NONE) || inQuotes || afterClosingQuote) {
            return quickWithQuotes(block, word, cells, lines, returns);
        }
        block.cellEnds[word] = cells | lines;
        block.rowEnds[word] = lines;
        block.lineEnds[word] = lines;
        atCellStart = (cells | lines) < 0;
        return true;
    }

    private boolean quickWithQuotes(Block block, int word, long cells, long lines, long returns) {
        long quoteBits = find(block.data, word << 6, quotes);
        long inside = prefixXor(quoteBits) ^ (inQuotes ? -1 : 0);
        long ends = (cells | lines) & ~inside;
        long closing = quoteBits & ~inside;
        long afterClosing = (closing << 1) | (afterClosingQuote ? 1 : 0);
        long cellStarts = (ends << 1) | (atCellStart ? 1 : 0);
        if ((quoteBits & inside & ~cellStarts & ~afterClosing) != 0) {
            return false;
        }
        block.cellEnds[word] = ends;
        block.rowEnds[word] = lines & ~inside;
        block.lineEnds[word] = lines;
        long unexpected = afterClosing & ~(ends | returns);
        block.quotedStarts[word] = quoteBits & cellStarts;
        if ((unexpected | (lines & inside)) != 0) {
            block.hasQuotedLines |= (lines & inside) != 0;
            if (unexpected != 0) {
                block.markEscape(word);
            }
            block.hasTextAfterQuote |= (unexpected & ~quoteBits) != 0;
        }
        inQuotes = inside < 0;
        atCellStart = ends < 0;
        afterClosingQuote = closing < 0;
        return true;
    }

    private boolean meetsRareMark(byte[] data, int from) {
        return afterEscape
                || inComment
                || (settings.escape != Settings.NONE && find(data, from, Words.repeat(settings.escape)) != 0)
                || (settings.comment != Settings.NONE && find(data, from, Words.repeat(settings.comment)) != 0);
    }

    private void careful(Block block, int word, int to) {
        byte[] data = block.data;
        block.cellEnds[word] = 0;
        block.rowEnds[word] = 0;
        block.lineEnds[word] = 0;
        for (int at = word << 6; at < to; at++) {
            int next = data[at] & 0xFF;
            boolean endsLine = next == '\n' || (next == '\r' && data[at + 1] != '\n');
            boolean hidden = inQuotes || afterEscape;
            boolean endsCell = !hidden && (endsLine || (!inComment && endsDelimiter(data, at)));
            block.hasReturns |= next == '\r';
            if (endsLine) {
                block.lineEnds[word] |= 1L << at;
                block.rowEnds[word] |= hidden ? 0 : 1L << at;
                block.hasQuotedLines |= hidden;
            }
            if (endsCell) {
                block.cellEnds[word] |= 1L << at;
                atCellStart = true;
                afterClosingQuote = false;
                inComment = false;
            } else if (!inComment) {
                step(block, at, next);
            }
        }
    }

    /** Takes one byte inside a cell. */
    private void step(Block block, int at, int next) {
        boolean opens = next == settings.quote && !inQuotes && !afterEscape && (atCellStart || afterClosingQuote);
        if (afterClosingQuote && next != '\r') {
            block.markEscape(at >>> 6);
            block.hasTextAfterQuote |= !opens;
        }
        afterClosingQuote = next == settings.quote && inQuotes && !afterEscape;
        inQuotes = opens || (inQuotes && !afterClosingQuote);
        afterEscape = next == settings.escape && !afterEscape;
        inComment = next == settings.comment && (at == 0 || (block.rowEnds[(at - 1) >>> 6] & (1L << (at - 1))) != 0);
        atCellStart &= settings.trim && isSpace(block.data, at);
        block.quotedStarts[at >>> 6] |= opens ? 1L << at : 0;
        if (afterEscape) {
            block.markEscape(at >>> 6);
        }
    }

    /** A delimiter of several bytes is marked at its last. */
    private boolean endsDelimiter(byte[] data, int at) {
        int from = at + 1 - delimiter.length;
        return data[at] == delimiter[delimiter.length - 1]
                && from >= 0
                && Arrays.equals(data, from, at + 1, delimiter, 0, delimiter.length)
                && !isEscaped(data, from);
    }

    private static boolean isSpace(byte[] data, int at) {
        int from = data[at] == (byte) 0xA0 && at > 0 ? at - 1 : at;
        return CellRules.skipSpaces(data, from, from + 2) > at;
    }

    private boolean isEscaped(byte[] data, int end) {
        int from = end;
        while (from > 0 && (data[from - 1] & 0xFF) == settings.escape) {
            from--;
        }
        return (end - from) % 2 == 1;
    }

    /** Returns a bit for each of 64 bytes that equals the one repeated in {@code pattern}. */
    private static long find(byte[] data, int from, long pattern) {
        long bits = 0;
        for (int step = 0; step < 64; step += 8) {
            bits = (bits >>> 8) | ((Words.equalBytes(Words.get(data, from + step), pattern) * GATHER) & HIGHEST_BYTE);
        }
        return bits;
    }

    private static long prefixXor(long bits) {
        long xor = bits ^ (bits << 1);
        xor ^= xor << 2;
        xor ^= xor << 4;
        xor ^= xor << 8;
        xor ^= xor << 16;
        return xor ^ (xor << 32);
    }
}
