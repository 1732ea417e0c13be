package dev.schemas.parquet.internal.write;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** A stream that knows its position. */
final class CountingOutput extends FilterOutputStream {
    private long position;

    CountingOutput(OutputStream out, long position) {
        super(out);
        this.position = position;
    }

    long position() {
        return position;
    }

    @Override
    public void write(int b) throws IOException {
        out.write(b);
        position++;
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
        out.write(bytes, from, length);
        position += length;
    }
}
