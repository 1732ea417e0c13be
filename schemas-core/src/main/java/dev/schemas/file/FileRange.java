package dev.schemas.file;

import dev.schemas.error.DataException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;

/**
 * The stored bytes of a file from {@code from} up to {@code to}.
 *
 * @param length that of the whole file when the range was found
 */
public record FileRange(DataFile file, long from, long to, long length) implements Serializable {
    /** For an object store, each read is a request. */
    private static final int READ_BYTES = 8 << 20;

    /** Returns another range of the same file. */
    public FileRange between(long start, long end) {
        return new FileRange(file, start, end, length);
    }

    public long bytes() {
        return to - from;
    }

    /** Reads the range from start to end. The stream supports marks. */
    public InputStream open() throws IOException {
        RandomInput input = file.open();
        try {
            if (input.length() != length) {
                throw new DataException(file + ": the file changed while it was being read; run the job again");
            }
        } catch (IOException | RuntimeException e) {
            input.close();
            throw e;
        }
        InputStream unbuffered = new InputStream() {
            private long position = from;

            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
            }

            @Override
            public int read(byte[] into, int offset, int most) throws IOException {
                if (position == to) {
                    return most == 0 ? 0 : -1;
                }
                int count = (int) Math.min(most, to - position);
                input.read(position, into, offset, count);
                position += count;
                return count;
            }

            @Override
            public void close() throws IOException {
                input.close();
            }
        };
        return new BufferedInputStream(unbuffered, (int) Math.max(1, Math.min(READ_BYTES, bytes())));
    }
}
