package dev.schemas.internal.engine;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One result of a pipe.
 *
 * @param value what became of a batch; null if the item only brings bad rows or counts
 * @param rejected the bad rows up to the batch's last row, in order
 * @param counts the rows that left each stage since the item before
 */
public record Item<R>(@Nullable R value, List<Rejected> rejected, long[] counts, long bytes) {}
