package dev.schemas.io;

import java.io.Closeable;
import java.io.IOException;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a split into chunks. This is the serial part of reading, so it does as little as it can: fetch or decompress
 * bytes and find where rows end. It is called by one thread at a time, and closed after its last chunk is done.
 */
public interface SplitReader extends Closeable {
    /** Returns the next chunk, or null at the end. */
    @Nullable
    Chunk next() throws IOException;

    /** Returns a reader that passes each chunk through a function, and closes this one when it is closed. */
    default SplitReader map(UnaryOperator<Chunk> change) {
        SplitReader reader = this;
        return new SplitReader() {
            @Override
            public @Nullable Chunk next() throws IOException {
                Chunk chunk = reader.next();
                return chunk == null ? null : change.apply(chunk);
            }

            @Override
            public double progress() {
                return reader.progress();
            }

            @Override
            public void close() throws IOException {
                reader.close();
            }
        };
    }

    /** Returns the share of the split that has been cut, from 0 to 1, where the reader can tell. */
    default double progress() {
        return 0;
    }
}
