package dev.schemas.internal.engine;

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

    /**
     * Holds this many bytes from now on.
     *
     * @throws JobException if the budget does not have them
     */
    public void resize(long bytes) {
        budget.reserve(bytes - held, step);
        held = bytes;
    }

    public void add(long bytes) {
        resize(held + bytes);
    }

    @Override
    public void close() {
        budget.release(held);
        held = 0;
    }
}
