package dev.schemas.spark;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchCodec;
import dev.schemas.internal.job.JobRun;
import dev.schemas.type.RowType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Brings held rows to the driver in their order, a bounded part at a time. */
final class Fetch implements JobRun.Cursor<Batch> {
    private static final long MOST_BYTES = 32 << 20;

    private final Stages stages;
    private final RowType type;
    private final Deque<Task> tasks;
    private Iterator<byte[]> fetched = Collections.emptyIterator();
    private long taken;

    Fetch(Rows held, Stages stages) {
        this.stages = stages;
        this.type = held.type();
        this.tasks = new ArrayDeque<>(held.tasks());
    }

    @Override
    public @Nullable Batch next() {
        while (!fetched.hasNext() && !tasks.isEmpty()) {
            if (taken < tasks.element().size()) {
                fetched = stages.collect(List.of(tasks.element()), new After(taken))
                        .iterator();
            } else {
                tasks.remove();
                taken = 0;
            }
        }
        if (!fetched.hasNext()) {
            return null;
        }
        Batch batch = BatchCodec.decode(type, fetched.next());
        taken += batch.size();
        return batch;
    }

    private record After(long rows) implements TaskRdd.Body<byte[]> {
        @Override
        public Iterator<byte[]> run(Task task, int index) {
            List<byte[]> part = new ArrayList<>();
            long seen = 0;
            long bytes = 0;
            for (Iterator<Batch> batches = task.heldBatches(); bytes < MOST_BYTES && batches.hasNext(); ) {
                Batch batch = batches.next();
                if (seen + batch.size() > rows) {
                    part.add(BatchCodec.encode(batch.slice((int) Math.max(0, rows - seen), batch.size())));
                    bytes += part.get(part.size() - 1).length;
                }
                seen += batch.size();
            }
            return part.iterator();
        }
    }
}
