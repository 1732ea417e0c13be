package dev.schemas.file;

import java.io.Closeable;
import java.io.IOException;

/** An open file that many threads may read at any position. */
public interface RandomInput extends Closeable {
    long length() throws IOException;

    /**
     * Reads exactly {@code length} bytes.
     *
     * @throws java.io.EOFException if the file ends first
     */
    void read(long position, byte[] into, int offset, int length) throws IOException;

    /** Tells whether each read is a request to a server, so that few large reads are much faster than many small ones. */
    default boolean isRemote() {
        return false;
    }
}
