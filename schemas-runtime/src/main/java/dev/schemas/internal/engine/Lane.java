package dev.schemas.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.schemas.batch.Batch;
import dev.schemas.batch.Position;
import dev.schemas.batch.Rejects;
import dev.schemas.error.BadRow;
import dev.schemas.io.Chunk;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes one chunk through a pipe's operators, one result at a time, so that it can rest whenever results pile up. */
final class Lane<R> implements Rejects {
    /** A join may give batch after batch that a later step drops, and the job must still notice when it is cancelled. */
    private static final int MOST_TRIES = 64;

    /** Results that wait for the consumer. This and the next three fields are guarded by the workers' lock. */
    final Deque<Item<R>> ready = new ArrayDeque<>();

    boolean running;
    boolean done;

    @Nullable
    Throwable failure;

    private final List<Pipe.Stage> stages;
    private final Run.Finisher<R> finisher;
    private final int split;
    private final long number;
    private final Deque<Chunk> chunks = new ArrayDeque<>();
    private final List<Rejected> pending;
    private long[] counts;
    private long batches;

    Lane(Feed.Work work, long number, List<Pipe.Stage> stages, Run.Finisher<R> finisher) {
        this.stages = stages;
        this.finisher = finisher;
        this.split = work.split();
        this.number = number;
        this.pending = new ArrayList<>(work.carried());
        this.counts = new long[stages.size()];
        chunks.push(work.chunk());
    }

    @Override
    public void add(int ordinal, BadRow row) {
        pending.add(new Rejected(ordinal, row, stages.get(chunks.size() - 1).step()));
    }

    boolean isExhausted() {
        return chunks.isEmpty();
    }

    /** Works until there is a result, or until one batch of the chunk, or much work on it, has given none. */
    Item<R> advance() throws IOException {
        boolean fetched = false;
        for (int tries = 0; tries < MOST_TRIES * stages.size(); tries++) {
            int level = chunks.size() - 1;
            if (level == 0 && (fetched || (batches > 0 && !pending.isEmpty()))) {
                return rest();
            }
            Batch batch = chunks.element().next(this);
            if (batch == null) {
                chunks.pop();
                if (level == 0) {
                    return rest();
                }
                continue;
            }
            if (level == 0) {
                fetched = true;
                batch = batch.at(new Position(split, (number << 24) + batches++));
            }
            counts[level] += batch.size();
            if (batch.size() > 0 && level + 1 < stages.size()) {
                chunks.push(requireNonNull(stages.get(level + 1).operator()).apply(batch));
            } else if (batch.size() > 0) {
                R value = finisher.finish(batch, this);
                return item(value, batch.origins().ordinal(batch.size() - 1), value == null ? 0 : batch.bytes());
            }
        }
        return item(null, -1, 0);
    }

    /** Returns the bad rows and counts that no result has taken along. */
    Item<R> rest() {
        return item(null, Integer.MAX_VALUE, 0);
    }

    private Item<R> item(@Nullable R value, int lastOrdinal, long bytes) {
        List<Rejected> rejected = List.of();
        if (!pending.isEmpty()) {
            rejected = pending.stream()
                    .filter(bad -> bad.ordinal() <= lastOrdinal)
                    .sorted(Comparator.comparingInt(Rejected::ordinal))
                    .toList();
            pending.removeIf(bad -> bad.ordinal() <= lastOrdinal);
        }
        long weight = 256 + bytes;
        for (Rejected bad : rejected) {
            weight += bad.bytes();
        }
        Item<R> item = new Item<>(value, rejected, counts, weight);
        counts = new long[stages.size()];
        return item;
    }
}
