package dev.schemas.internal.engine;

import dev.schemas.io.Chunk;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The serial start of a pipe. It is called by one thread at a time, and closed when none of its chunks is in use. */
public interface Feed extends AutoCloseable {
    /** A chunk, and the bad rows that earlier steps found among its rows. */
    record Work(Chunk chunk, int split, List<Rejected> carried) {
        public static Work of(Chunk chunk) {
            return new Work(chunk, 0, List.of());
        }
    }

    /** Returns the next piece of work, or null at the end. */
    @Nullable
    Work next();

    @Override
    default void close() {}

    /** Feeds chunks in turn, and runs {@code onClose} at the end. */
    static Feed of(Iterator<Chunk> chunks, Runnable onClose) {
        return new Feed() {
            @Override
            public @Nullable Work next() {
                return chunks.hasNext() ? Work.of(chunks.next()) : null;
            }

            @Override
            public void close() {
                onClose.run();
            }
        };
    }
}
