package dev.schemas.csv;

/** Counts and lists the bits of a {@link Block}, of which each word stands for 64 bytes. */
final class Bits {
    private Bits() {}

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

    /**
     * Lists where cells end, after a -1, and for each row the index of its last. Eight positions are written whether
     * they are there or not, which spares the branch predictor.
     */
    static void findCells(Block block, int[] out, int[] rowLasts) {
        long[] cellEnds = block.cellEnds;
        long[] rowEnds = block.rowEnds;
        out[0] = -1;
        int found = 1;
        int rows = 0;
        int words = words(block.length);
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

    /** Finds the line, counted from the block's first, on which each row starts. */
    static void findLines(Block block, int[] lines) {
        int before = 0;
        int row = 0;
        lines[0] = 0;
        for (int word = 0; word < words(block.length); word++) {
            for (long ends = block.rowEnds[word]; ends != 0; ends &= ends - 1) {
                lines[++row] = before + Long.bitCount(block.lineEnds[word] & (ends ^ (ends - 1)));
            }
            before += Long.bitCount(block.lineEnds[word]);
        }
    }
}
