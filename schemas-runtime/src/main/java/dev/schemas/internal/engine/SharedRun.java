package dev.schemas.internal.engine;

import dev.schemas.batch.Batch;
import dev.schemas.io.Chunk;
import dev.schemas.io.MemoryBudget;
import dev.schemas.type.RowType;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets several consumers read one run, each at its own pace. The run goes only as far as the furthest of them. Its
 * batches wait in memory up to an eighth of the budget, and on disk after that.
 */
public final class SharedRun {
    private final Run<Batch> run;
    private final RowType type;
    private final MemoryBudget budget;
    private final SpillFile overflow;
    private final List<Entry> entries = new ArrayList<>();
    private long held;

    private record Entry(@Nullable Supplier<Batch> batch, List<Rejected> rejected) {}

    public SharedRun(Run<Batch> run, RowType type, Workers workers) {
        this.run = run;
        this.type = type;
        this.budget = workers.memory();
        this.overflow = workers.newSpillFile();
    }

    /** Returns a feed of all the run's batches. */
    public Feed feed() {
        AtomicInteger next = new AtomicInteger();
        return () -> {
            Entry entry = entry(next.getAndIncrement());
            if (entry == null) {
                return null;
            }
            Supplier<Batch> batch = entry.batch();
            return new Feed.Work(
                    batch == null ? rejects -> null : Chunk.of(rejects -> batch.get()), 0, entry.rejected());
        };
    }

    private synchronized @Nullable Entry entry(int index) {
        while (index >= entries.size()) {
            Item<Batch> item = run.next();
            if (item == null) {
                return null;
            }
            if (item.value() != null || !item.rejected().isEmpty()) {
                entries.add(new Entry(item.value() == null ? null : keep(item.value()), item.rejected()));
            }
        }
        return entries.get(index);
    }

    private Supplier<Batch> keep(Batch batch) {
        long bytes = batch.bytes();
        if (held + bytes > budget.limit() / 8 || !budget.tryReserve(bytes)) {
            return overflow.add(type, batch);
        }
        held += bytes;
        return () -> batch;
    }
}
