package dev.schemas.internal.key;

import dev.schemas.error.JobException;
import dev.schemas.vector.Vector;

/** Numbers the distinct values of one column. Null gets a number like any other value. */
abstract sealed class ColumnTable permits LongTable, BytesTable {
    static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;
    /** The rows whose places in a large table are fetched together. */
    static final int BLOCK = 256;

    /** A table of this many keys stays in the cache by itself. */
    static final int CACHED_KEYS = 1 << 14;

    private static final int MOST_SLOTS = 1 << 29;

    int size;

    /** Keeps the JIT from dropping reads that only fill the cache. Threads may race on it. */
    int warmed;

    private int nullId = -1;

    /** Returns each row's number. A new value gets the next number if {@code add}, else -1. */
    abstract int[] number(Vector column, boolean add);

    abstract long bytes();

    /** Says that nothing more is added. */
    void seal() {}

    final int size() {
        return size;
    }

    final int nullId(boolean add) {
        if (nullId < 0 && add) {
            nullId = size++;
        }
        return nullId;
    }

    static int doubled(int slots) {
        if (slots >= MOST_SLOTS) {
            throw new JobException("a step has more than 268 million distinct keys in memory at once");
        }
        return slots * 2;
    }
}
