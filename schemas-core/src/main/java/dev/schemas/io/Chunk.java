package dev.schemas.io;

import dev.schemas.batch.Batch;
import dev.schemas.batch.Rejects;
import java.io.IOException;
import java.util.Iterator;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive rows that are not decoded yet: the unit of parallel work. A chunk is decoded by one thread at a time, though not always the same one, while others decode
 * its neighbours. A chunk may be abandoned, so it owns nothing that needs closing.
 */
@FunctionalInterface
public interface Chunk {
    /**
     * Decodes and binds the next batch, which may be empty, or returns null at the end. Bad rows are left out and go to
     * {@code rejects}; damage that makes further reading impossible is thrown.
     */
    @Nullable
    Batch next(Rejects rejects) throws IOException;

    /** Returns a chunk of one batch. */
    static Chunk of(Function<Rejects, Batch> decoder) {
        AtomicBoolean done = new AtomicBoolean();
        return rejects -> done.getAndSet(true) ? null : decoder.apply(rejects);
    }

    /** Returns a chunk of batches that need no decoding. */
    static Chunk of(Iterator<Batch> batches) {
        return rejects -> batches.hasNext() ? batches.next() : null;
    }
}
