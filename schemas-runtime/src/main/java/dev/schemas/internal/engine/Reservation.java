package dev.schemas.internal.engine;

import dev.schemas.batch.Batch;
import dev.schemas.io.MemoryBudget;

/** Memory that one step holds from the job's budget. Used by one thread at a time. */
public final class Reservation implements AutoCloseable {
    private final MemoryBudget budget;
    private final String step;
    private long held;

    public Reservation(MemoryBudget budget, String step) {
        this.budget = budget;
        this.step = step;
    }

    public long held() {
        return held;
    }

    /**
     * Holds this many bytes from now on, for what cannot spill. What is no larger than a batch is always granted.
     *
     * @throws JobException if the budget does not have them
     */
    public void require(long bytes) {
        if (bytes > Batch.TARGET_BYTES) {
            budget.reserve(bytes - held, step);
            held = bytes;
        }
    }

    /**
     * Holds this many bytes for a step that can spill, or tells it to. Such steps together leave part of the budget for
     * writers and batches under way, but each may have a sixteenth whatever the others hold, so that all make headway.
     */
    public boolean tryResize(long bytes) {
        long more = bytes - held;
        if (more > 0 && bytes > budget.limit() / 16 && budget.reserved() + more > budget.limit() / 8 * 5) {
            return false;
        }
        budget.overdraw(more);
        held = bytes;
        return true;
    }

    public boolean tryAdd(long bytes) {
        return tryResize(held + bytes);
    }

    @Override
    public void close() {
        budget.release(held);
        held = 0;
    }
}
