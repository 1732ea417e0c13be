package dev.schemas.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.error.DataException;
import dev.schemas.text.Utf8;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The lines of a text file, which end in LF or CRLF. Its errors name the file and the line. */
public final class TextLines implements Closeable {
    private static final int MOST_BYTES = 64 << 20;

    private final DataFile file;
    private final InputStream in;
    private byte[] data = new byte[1 << 16];
    private int start;
    private int end;
    private long number;

    /** Opens a file of UTF-8, or of what its byte order mark says, decompressed if its extension says so. */
    public TextLines(DataFile file) throws IOException {
        this.file = file;
        this.in = TextFiles.open(file, "UTF-8", new ReadMeter());
    }

    /** Returns the next line without its end, or null after the last. */
    public @Nullable String next() {
        int length = 0;
        while ((start + length < end || fill()) && data[start + length] != '\n') {
            length++;
        }
        if (start == end) {
            return null;
        }
        int from = start;
        int to = length > 0 && data[from + length - 1] == '\r' ? from + length - 1 : from + length;
        start = Math.min(end, from + length + 1);
        number++;
        if (!Utf8.isValid(data, from, to)) {
            throw new DataException(file + ":" + number + ": the line is not valid UTF-8; save the file as UTF-8");
        }
        return new String(data, from, to - from, UTF_8);
    }

    /** Returns the number of the line that was last returned, counted from 1. */
    public long number() {
        return number;
    }

    private boolean fill() {
        if (end - start >= MOST_BYTES) {
            throw new DataException(file + ":" + (number + 1) + ": the line is longer than the limit of 64 MiB");
        }
        if (end == data.length) {
            data = Arrays.copyOfRange(data, start, start + Math.max(1 << 16, 2 * (end - start)));
            end -= start;
            start = 0;
        }
        try {
            int count = in.read(data, end, data.length - end);
            end += Math.max(0, count);
            return count > 0;
        } catch (IOException e) {
            throw TextFiles.explain(file, number + 1, e);
        }
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
