package dev.schemas.internal.engine;

import dev.schemas.batch.Batch;
import dev.schemas.io.Chunk;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lets several consumers read one run, each at its own pace. The run goes only as far as the furthest of them. */
public final class SharedRun implements AutoCloseable {
    private final Run<Batch> run;
    private final Spool spool;
    private final List<Entry> entries = new ArrayList<>();

    private record Entry(@Nullable Supplier<Batch> batch, List<Rejected> rejected) {}

    public SharedRun(Run<Batch> run, Spool spool) {
        this.run = run;
        this.spool = spool;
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
                entries.add(new Entry(item.value() == null ? null : spool.add(item.value()), item.rejected()));
            }
        }
        return entries.get(index);
    }

    @Override
    public void close() {
        run.close();
        spool.close();
    }
}
