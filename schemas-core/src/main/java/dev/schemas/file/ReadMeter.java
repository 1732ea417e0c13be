package dev.schemas.file;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Tells how much of a file a stream has read, by its stored bytes, so also when it is compressed. For one stream. */
public final class ReadMeter {
    private long size;
    private long read;

    /** Returns the share that has been read, from 0 to 1, or 0 if the file's size is not known. */
    public double share() {
        return size <= 0 ? 0 : Math.min(1, (double) read / (double) size);
    }

    InputStream watch(InputStream stored, long storedSize) {
        size = storedSize;
        return new FilterInputStream(stored) {
            @Override
            public int read() throws IOException {
                int value = in.read();
                read += value < 0 ? 0 : 1;
                return value;
            }

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                int count = in.read(into, offset, length);
                read += Math.max(0, count);
                return count;
            }
        };
    }
}
