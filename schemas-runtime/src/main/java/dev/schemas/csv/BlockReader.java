package dev.schemas.csv;

import dev.schemas.error.DataException;
import dev.schemas.file.DataFile;
import dev.schemas.file.TextFiles;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Cuts text into blocks of whole rows. It is the serial part of reading. */
final class BlockReader implements Closeable {
    private static final int FIRST_BYTES = 1 << 10;
    private static final int LONGEST_ROW = 1 << 30;

    private final DataFile file;
    private final InputStream in;
    private final Settings settings;
    private final int blockBytes;
    private final Scanner scanner;

    /** The start of a row that the last block did not end. */
    private byte[] rest = new byte[0];

    private int restLength;
    private int filled;
    private long line;
    private boolean ended;
    private boolean done;
    private @Nullable IOException failure;
    private int skippedLastLines;

    /** Reads from the start of a row that lies on {@code line}. */
    BlockReader(DataFile file, InputStream in, long line, Settings settings, int blockBytes) {
        this.file = file;
        this.in = in;
        this.line = line;
        this.settings = settings;
        this.blockBytes = blockBytes;
        this.scanner = new Scanner(settings);
    }

    /** Fills a block with the next rows, or returns false at the end. Rows before any damage are delivered first. */
    boolean next(Block block) {
        if (done) {
            return false;
        }
        block.firstLine = line;
        block.reserve(restLength);
        System.arraycopy(rest, 0, block.data, 0, restLength);
        filled = restLength;
        for (int wanted = Math.max(blockBytes, restLength + 1); ; ) {
            fill(block, wanted);
            int length = usableLength(block);
            scanner.scan(block, length);
            block.length = Bits.afterLast(block.rowEnds, length);
            if (block.length > 0) {
                keepRest(block);
                return true;
            }
            if (failure != null) {
                throw TextFiles.explain(file, block.lineOf(length), failure);
            }
            if (ended) {
                return finish(block, length);
            }
            wanted = grown(block, length);
        }
    }

    /** Tells whether the blocks so far hold every row. */
    boolean isAtEnd() {
        return ended && restLength == 0;
    }

    /** Returns how many lines were left out at the end, once it is reached. */
    int skippedLastLines() {
        return skippedLastLines;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    static DataException cellTooLarge(DataFile file, long line, Settings settings) {
        return new DataException(file + ":" + line + ": a cell is larger than the limit of " + settings.maxCellBytes
                + " bytes; look for a quote that is never closed, or raise maxCellBytes");
    }

    static DataException tooManyColumns(DataFile file, long line, Settings settings) {
        return new DataException(file + ":" + line + ": the row has more than the limit of " + settings.maxColumns
                + " columns; check the delimiter, or raise maxColumns");
    }

    /** The array grows only as bytes arrive, so a small file takes little memory. */
    private void fill(Block block, int wanted) {
        try {
            while (filled < wanted && !ended && failure == null) {
                if (filled >= block.capacity()) {
                    block.reserve((int) Math.min(wanted, Math.max(FIRST_BYTES, 8L * filled)));
                }
                // The JDK reads through a native buffer as large as the request, and keeps it for the thread.
                int count = in.read(block.data, filled, Math.min(Math.min(wanted, block.capacity()) - filled, 1 << 18));
                ended = count < 0;
                filled += Math.max(count, 0);
            }
        } catch (IOException e) {
            failure = e;
        }
    }

    /** Ends the last line if need be, and returns how many bytes can be judged without seeing more. */
    private int usableLength(Block block) {
        byte[] data = block.data;
        if (ended && filled > 0 && data[filled - 1] != '\n') {
            data[filled++] = '\n';
        }
        if (settings.skipLastLines > 0) {
            return startOfLastLines(data);
        }
        return filled > 0 && data[filled - 1] == '\r' ? filled - 1 : filled;
    }

    private int startOfLastLines(byte[] data) {
        int at = filled;
        while (at > 0 && (data[at - 1] == '\n' || data[at - 1] == '\r')) {
            at--;
        }
        skippedLastLines = at > 0 ? 1 : 0;
        for (; at > 0; at--) {
            if (data[at - 1] == '\n' || (data[at - 1] == '\r' && data[at] != '\n')) {
                if (skippedLastLines == settings.skipLastLines) {
                    break;
                }
                skippedLastLines++;
            }
        }
        return at;
    }

    private void keepRest(Block block) {
        line = block.lineOf(block.length);
        restLength = filled - block.length;
        if (restLength > rest.length) {
            rest = new byte[restLength];
        }
        System.arraycopy(block.data, block.length, rest, 0, restLength);
    }

    private boolean finish(Block block, int length) {
        done = true;
        if (length == 0) {
            return false;
        }
        String where = file + ":" + block.lineOf(Bits.afterLast(block.cellEnds, length)) + ": ";
        throw new DataException(
                scanner.endedInQuotes()
                        ? where + "a quote opens a cell here and is never closed; the file may be cut off. If quotes"
                                + " are ordinary characters in it, say noQuotes()"
                        : where + "the file ends just after an escape character; it may be cut off");
    }

    /** Returns how much to read for a row that is longer than the block, if it keeps to the limits. */
    private int grown(Block block, int length) {
        int cellStart = Bits.afterLast(block.cellEnds, length);
        // A few bytes of quotes and line end do not count, and neither do the lines that may be the last.
        long largest = (long) cellStart + settings.maxCellBytes + 8 + (filled - length);
        if (filled >= largest) {
            throw cellTooLarge(file, block.lineOf(cellStart), settings);
        }
        if (Bits.count(block.cellEnds, length) >= settings.maxColumns) {
            throw tooManyColumns(file, line, settings);
        }
        if (filled >= LONGEST_ROW || filled - length > Math.max(settings.maxCellBytes, 1 << 26)) {
            throw new DataException(
                    file + ":" + line + ": the row, with any lines of skipLastLines, is too long to hold");
        }
        // The last step goes straight to the limit, so that two arrays of nearly that size are never held at once.
        long next = 3L * filled < largest ? 2L * filled : Math.max(largest, filled + filled / 4L);
        return (int) Math.min(next, LONGEST_ROW);
    }
}
