package dev.schemas.io;

import dev.schemas.batch.Batch;
import dev.schemas.type.RowType;
import java.util.function.Supplier;

/** A place for batches that do not fit in memory. Safe on any thread. */
@FunctionalInterface
public interface BatchStore extends AutoCloseable {
    /** Stores a batch, and returns the way to get it back until the store is closed. */
    Supplier<Batch> add(RowType type, Batch batch);

    @Override
    default void close() {}
}
