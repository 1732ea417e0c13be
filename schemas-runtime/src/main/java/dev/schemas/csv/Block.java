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

    /** Has a bit at the opening quote of each quoted cell. */
    long[] quotedStarts = new long[0];

    /** For each 64 bytes, whether a cell there may need rewriting; all false unless {@link #hasEscapes}. */
    boolean[] escapes = new boolean[1];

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
        if (Bits.words(bytes) > cellEnds.length) {
            cellEnds = new long[Bits.words(data.length)];
            rowEnds = new long[cellEnds.length];
            lineEnds = new long[cellEnds.length];
            quotedStarts = new long[cellEnds.length];
            escapes = new boolean[cellEnds.length];
        }
    }

    void markEscape(int word) {
        hasEscapes = true;
        escapes[word] = true;
    }

    /** Returns the line on which a byte lies. */
    long lineOf(int position) {
        return firstLine + Bits.count(lineEnds, position);
    }
}
