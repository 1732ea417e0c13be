package dev.schemas.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.error.DataException;
import dev.schemas.file.DataFile;
import dev.schemas.file.ReadMeter;
import dev.schemas.text.Slices;
import dev.schemas.text.Utf8;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The start of a file, read only as far as it is looked at, and readable again from any point. */
final class Head implements Closeable {
    private final DataFile file;
    private final InputStream in;
    private final long firstLine;
    private byte[] data = new byte[1024];
    private int length;
    private boolean ended;
    private @Nullable IOException failure;

    /** A row as a list of its cells. */
    record Line(
            long number, int start, int end, long nextNumber, List<String> cells, boolean wellQuoted, String text) {}

    private Head(DataFile file, InputStream in, long firstLine) {
        this.file = file;
        this.in = in;
        this.firstLine = firstLine;
    }

    static Head open(DataFile file, Settings settings) throws IOException {
        return new Head(file, TextInput.open(file, settings, new ReadMeter()), settings.skipLines + 1L);
    }

    DataFile file() {
        return file;
    }

    long firstLine() {
        return firstLine;
    }

    /** Returns where the line after the one at {@code from} starts, looking no further than {@code limit}. */
    int nextLine(int from, int limit) {
        int at = from;
        while (at < limit && has(at)) {
            byte next = data[at++];
            if (next == '\n' || (next == '\r' && !(has(at) && data[at] == '\n'))) {
                break;
            }
        }
        return at;
    }

    String text(int from, int to) {
        return new String(data, from, to - from, UTF_8);
    }

    /** Tells whether bytes can be text in UTF-8. Zeros are how UTF-16 and binary files look. */
    boolean isText(int from, int to) {
        return Utf8.isValid(data, from, to) && IntStream.range(from, to).noneMatch(at -> data[at] == 0);
    }

    /** Returns the checksum of the bytes before a position. */
    long checksum(int end) {
        return CsvFile.checksum(data, end);
    }

    /** Reads up to {@code most} rows from a position, leaving out comments and empty rows, and not past {@code limit}. */
    List<Line> rows(Settings given, int from, long line, int limit, int most) {
        Settings settings = given.with(copy -> {
            copy.keepEmptyRows = false;
            copy.skipLastLines = 0;
        });
        BlockReader reader = new BlockReader(file, from(from, limit), line, settings, most == 1 ? 256 : 4096);
        Block block = new Block();
        Rows rows = new Rows(file, settings);
        Cells cells = new Cells(settings, rows);
        List<Line> lines = new ArrayList<>();
        for (int base = from; lines.size() < most && next(reader, block, lines.isEmpty()); base += block.length) {
            rows.index(block, 0);
            for (int row = 0; row < rows.count() && lines.size() < most; row++) {
                boolean[] wellQuoted = {true};
                Slices slices = cells.row(row, (cell, column, value, rule, cause) -> wellQuoted[0] = false);
                lines.add(new Line(
                        rows.line(row),
                        base + rows.cellStart(row, 0),
                        Math.min(base + rows.end(row), length),
                        block.lineOf(rows.end(row)),
                        IntStream.range(0, slices.count())
                                .mapToObj(slices::string)
                                .toList(),
                        wellQuoted[0],
                        rows.text(row)));
            }
        }
        return lines;
    }

    /** Does the same, but gives no rows for an error: a title, or a row cut at the wrong delimiter, need not be CSV. */
    List<Line> tentativeRows(Settings candidate, int from, long line, int limit, int most) {
        try {
            return rows(
                    candidate.with(copy -> copy.maxColumns = Math.max(copy.maxColumns, 1 << 20)),
                    from,
                    line,
                    limit,
                    most);
        } catch (DataException notARow) {
            return List.of();
        }
    }

    /** Damage after the first row is left for the read itself to report. */
    private static boolean next(BlockReader reader, Block block, boolean first) {
        try {
            return reader.next(block);
        } catch (DataException e) {
            if (first) {
                throw e;
            }
            return false;
        }
    }

    /** Returns the bytes from a position up to a limit. Closing the stream leaves the file open. */
    InputStream from(int from, int limit) {
        return new InputStream() {
            private int at = from;

            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
            }

            @Override
            public int read(byte[] into, int offset, int most) throws IOException {
                if (at >= limit || !has(at)) {
                    if (at < limit && failure != null) {
                        throw failure;
                    }
                    return -1;
                }
                int count = Math.min(most, Math.min(limit, length) - at);
                System.arraycopy(data, at, into, offset, count);
                at += count;
                return count;
            }
        };
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    private boolean has(int position) {
        try {
            while (position >= length && !ended) {
                if (length == data.length) {
                    data = Arrays.copyOf(data, length + Math.min(length, Math.max(1 << 20, length / 4)));
                }
                int count = in.read(data, length, Math.min(data.length - length, 1 << 16));
                ended = count < 0;
                length += Math.max(count, 0);
            }
        } catch (IOException e) {
            failure = e;
            ended = true;
        }
        return position < length;
    }
}
