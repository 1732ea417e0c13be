package dev.schemas.io;

import java.io.Closeable;
import java.io.IOException;

/** Writes one task's rows to a {@link Staging}. It is always closed, whether it was finished or not. */
public interface SinkWriter<P> extends BatchWriter<P>, Closeable {
    /** Writes out all that is pending, so that only the commit is left. */
    Receipt finish() throws IOException;

    /**
     * Offers a place for the rows that the sink refuses, if the job has one. It is called before the first batch. A
     * writer that takes the offer uses it from {@link #append} only; any other fails at such a row.
     */
    default void rejectTo(RefusedRows refused) {}
}
