package dev.schemas.csv;

import java.util.Arrays;

/** Whole rows of a file, with one bit for each byte at which a cell, a row or a line ends. It is used over and over. */
final class Block {
    /** Room after the bytes, for a last line end and for reading whole words. */
    static final int PADDING = 128;

    byte[] data = new byte[PADDING];
    int length;
    long firstLine;

    long[] cellEnds = new long[0];
    long[] rowEnds = new long[0];
    long[] lineEnds = new long[0];

    boolean hasQuotes;
    boolean hasReturns;
    boolean hasQuotedLines;

    /** Whether a cell may need rewriting: it has doubled quotes, escapes, or something after its closing quote. */
    boolean hasEscapes;

    /** Whether a cell may have something after its closing quote. */
    boolean hasTextAfterQuote;

    int capacity() {
        return data.length - PADDING;
    }

    /** Makes room for this many bytes, and keeps those that are there. */
    void reserve(int bytes) {
        if (bytes > capacity()) {
            data = Arrays.copyOf(data, bytes + PADDING);
        }
    }

    /** Makes room for the bits of this many bytes. */
    void reserveBits(int bytes) {
        if (words(bytes) > cellEnds.length) {
            cellEnds = new long[words(data.length)];
            rowEnds = new long[cellEnds.length];
            lineEnds = new long[cellEnds.length];
        }
    }

    /** Returns the line on which a byte lies. */
    long lineOf(int position) {
        return firstLine + count(lineEnds, position);
    }

    static int words(int bytes) {
        return (bytes + 63) >>> 6;
    }

    /** Counts the bits before a position. */
    static int count(long[] bits, int end) {
        int count = 0;
        for (int word = 0; word < end >>> 6; word++) {
            count += Long.bitCount(bits[word]);
        }
        return (end & 63) == 0 ? count : count + Long.bitCount(bits[end >>> 6] & ~(-1L << end));
    }

    /** Returns the position after the last bit among those of the first {@code bytes}, or 0. */
    static int afterLast(long[] bits, int bytes) {
        for (int word = words(bytes) - 1; word >= 0; word--) {
            if (bits[word] != 0) {
                return (word << 6) + 64 - Long.numberOfLeadingZeros(bits[word]);
            }
        }
        return 0;
    }
}
