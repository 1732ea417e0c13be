package dev.schemas.io;

import dev.schemas.batch.Batch;
import java.io.IOException;

/**
 * Takes batches in two steps, so that most of the work runs in parallel and the rows still stay in order.
 *
 * @param <P> a batch made ready for appending, such as its encoded bytes
 */
public interface BatchWriter<P> {
    /** Does the work that needs no other batch. Called on many threads at once, in any order. */
    P prepare(Batch batch);

    /** Adds a prepared batch. Called in the order of the rows, by one thread at a time. */
    void append(P prepared) throws IOException;
}
