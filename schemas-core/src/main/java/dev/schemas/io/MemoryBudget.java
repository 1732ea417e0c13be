package dev.schemas.io;

import dev.schemas.error.JobException;
import java.util.concurrent.atomic.AtomicLong;

/** The heap that a job may hold. Safe on any thread. */
public final class MemoryBudget {
    private final long limit;
    private final AtomicLong reserved = new AtomicLong();
    private final AtomicLong peak = new AtomicLong();

    public MemoryBudget(long limit) {
        this.limit = limit;
    }

    public long limit() {
        return limit;
    }

    /** Returns the most that was reserved at once. */
    public long peak() {
        return peak.get();
    }

    public long reserved() {
        return reserved.get();
    }

    /** Reserves bytes if the budget has them. */
    public boolean tryReserve(long bytes) {
        long wanted = reserved.getAndUpdate(held -> held + bytes <= limit ? held + bytes : held) + bytes;
        if (wanted <= limit) {
            peak.accumulateAndGet(wanted, Math::max);
        }
        return wanted <= limit;
    }

    /**
     * Reserves bytes for {@code purpose}, which the error names.
     *
     * @throws JobException if the budget does not have them
     */
    public void reserve(long bytes, String purpose) {
        if (!tryReserve(bytes)) {
            throw new JobException(purpose + " needs more than the job's memory budget of " + (limit >> 20)
                    + " MiB; raise it with Job.memory(bytes) and -Xmx, or filter rows and remove columns earlier");
        }
    }

    /** Reserves bytes even beyond the limit, for the least that a step needs to make headway. */
    public void overdraw(long bytes) {
        peak.accumulateAndGet(reserved.addAndGet(bytes), Math::max);
    }

    /** Gives back bytes that were reserved. */
    public void release(long bytes) {
        reserved.addAndGet(-bytes);
    }
}
