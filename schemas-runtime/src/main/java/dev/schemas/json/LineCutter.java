package dev.schemas.json;

import dev.schemas.vector.Words;
import java.util.function.LongConsumer;

/** Takes each line that is not blank as a row. A line ends in LF, CR LF or CR. */
final class LineCutter extends Cutter {
    private static final long LINE_FEEDS = Words.repeat('\n');
    private static final long RETURNS = Words.repeat('\r');

    private final LongConsumer skipped;

    LineCutter(LongConsumer skipped) {
        this.skipped = skipped;
    }

    @Override
    void cut(byte[] data, int limit, boolean ended, Block block) {
        while (rowStart < limit) {
            int end = lineEnd(data, position, limit);
            position = end;
            if (!ended && (end == limit || (end == limit - 1 && data[end] == '\r'))) {
                return;
            }
            add(data, rowStart, end, block);
            boolean pair = end + 1 < limit && data[end] == '\r' && data[end + 1] == '\n';
            position = Math.min(limit, end + (pair ? 2 : 1));
            rowStart = position;
            line++;
        }
    }

    @Override
    long rowLine() {
        return line;
    }

    /** Returns where the next line break is, or else {@code limit}. */
    static int lineEnd(byte[] data, int from, int limit) {
        for (int at = from; at < limit; at += Long.BYTES) {
            long word = Words.getPadded(data, at);
            long breaks = Words.equalBytes(word, LINE_FEEDS) | Words.equalBytes(word, RETURNS);
            if (breaks != 0) {
                return Math.min(limit, at + (Long.numberOfTrailingZeros(breaks) >>> 3));
            }
        }
        return limit;
    }

    private void add(byte[] data, int from, int to, Block block) {
        int start = from;
        int end = to;
        while (start < end && isSpace(data[start])) {
            start++;
        }
        while (end > start && isSpace(data[end - 1])) {
            end--;
        }
        if (start < end) {
            block.add(start, end, line);
        } else {
            skipped.accept(1);
        }
    }
}
