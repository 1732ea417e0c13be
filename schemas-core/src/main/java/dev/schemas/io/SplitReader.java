package dev.schemas.io;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a split into chunks. This is the serial part of reading, so it does as little as it can: fetch or decompress
 * bytes and find where rows end. It is called by one thread at a time, and closed after its last chunk is done.
 */
public interface SplitReader extends Closeable {
    /** Returns the next chunk, or null at the end. */
    @Nullable
    Chunk next() throws IOException;

    /** Returns the share of the split that has been cut, from 0 to 1, where the reader can tell. */
    default double progress() {
        return 0;
    }
}
