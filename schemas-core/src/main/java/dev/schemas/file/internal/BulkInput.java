package dev.schemas.file.internal;

import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;

/** A stream that has only to say how it fills an array. */
abstract class BulkInput extends InputStream {
    /** Reads at least one byte, or returns -1 at the end. */
    abstract int readSome(byte[] into, int offset, int length) throws IOException;

    @Override
    public final int read(byte[] into, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, into.length);
        return length == 0 ? 0 : readSome(into, offset, length);
    }

    @Override
    public final int read() throws IOException {
        byte[] one = new byte[1];
        return readSome(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }
}
