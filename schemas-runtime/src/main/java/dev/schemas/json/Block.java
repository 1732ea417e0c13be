package dev.schemas.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.batch.Origins;
import dev.schemas.error.Origin;
import java.util.Arrays;

/** The text of consecutive rows, with nothing but white space between them. */
final class Block {
    private final String source;
    private final long firstRow;
    private byte[] data = {};
    private int[] starts = new int[16];
    private int[] ends = new int[16];
    private long[] lines = new long[16];
    private int count;
    private final long lineBefore;

    /** Starts a block with the number of its first row, and the line on which the row before it started. */
    Block(String source, long firstRow, long lineBefore) {
        this.source = source;
        this.firstRow = firstRow;
        this.lineBefore = lineBefore;
    }

    void add(int start, int end, long line) {
        if (count == starts.length) {
            starts = Arrays.copyOf(starts, 4 * count);
            ends = Arrays.copyOf(ends, 4 * count);
            lines = Arrays.copyOf(lines, 4 * count);
        }
        starts[count] = start;
        ends[count] = end;
        lines[count++] = line;
    }

    void truncate(int kept) {
        count = kept;
    }

    /** Hands over the array in which the rows lie. */
    void hold(byte[] text) {
        data = text;
    }

    byte[] data() {
        return data;
    }

    int count() {
        return count;
    }

    int start(int row) {
        return starts[row];
    }

    int end(int row) {
        return ends[row];
    }

    long line(int row) {
        return lines[row];
    }

    String text(int row) {
        return new String(data, starts[row], ends[row] - starts[row], UTF_8);
    }

    /** Gives each row's line, or its number where a row before it has that line too. */
    Origins origins(int from) {
        // The origins outlive the block, so they must not hold its text.
        String name = source;
        long[] all = lines;
        long first = firstRow;
        long before = lineBefore;
        return Origins.of(index -> {
            int row = from + index;
            return all[row] == (row == 0 ? before : all[row - 1])
                    ? new Origin(name, Origin.Unit.ROW, first + row)
                    : new Origin(name, Origin.Unit.LINE, all[row]);
        });
    }
}
