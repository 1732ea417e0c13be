package dev.schemas.internal.engine;

import dev.schemas.batch.Batch;
import dev.schemas.io.Chunk;
import dev.schemas.io.Split;
import dev.schemas.io.SplitReader;
import dev.schemas.io.TaskContext;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Reads the splits of a scan in turn. Each is closed as soon as its last chunk is done. */
public final class ScanFeed implements Feed {
    private final List<Split> splits;
    private final TaskContext context;
    private final Set<OpenSplit> open = ConcurrentHashMap.newKeySet();
    private @Nullable OpenSplit current;
    private int index = -1;
    private volatile double progress;

    public ScanFeed(List<Split> splits, TaskContext context) {
        this.splits = splits;
        this.context = context;
    }

    /** Returns about what share of the scan has been handed out. */
    public double progress() {
        return progress;
    }

    @Override
    public @Nullable Work next() {
        while (current != null || index + 1 < splits.size()) {
            OpenSplit split = current != null ? current : new OpenSplit(splits.get(++index));
            Chunk chunk = Failures.nullableAt(split.name, split.reader::next);
            current = chunk == null ? null : split;
            progress = (index + (chunk == null ? 1 : split.reader.progress())) / splits.size();
            if (chunk != null) {
                return new Work(split.using(chunk), index, List.of());
            }
            split.release();
        }
        return null;
    }

    @Override
    public void close() {
        Failures.runAll(open.stream().<Runnable>map(split -> split::close).toList());
    }

    private final class OpenSplit {
        private final String name;
        private final SplitReader reader;
        /** The feed, and each chunk that is not done. */
        private final AtomicInteger users = new AtomicInteger(1);

        OpenSplit(Split split) {
            name = split.name();
            reader = Failures.at(name, () -> split.open(context));
            open.add(this);
        }

        Chunk using(Chunk chunk) {
            users.incrementAndGet();
            return rejects -> {
                Batch batch = Failures.nullableAt(name, () -> chunk.next(rejects));
                if (batch == null) {
                    release();
                }
                return batch;
            };
        }

        void release() {
            if (users.decrementAndGet() == 0) {
                close();
            }
        }

        void close() {
            if (open.remove(this)) {
                Failures.doAt(name, reader::close);
            }
        }
    }
}
