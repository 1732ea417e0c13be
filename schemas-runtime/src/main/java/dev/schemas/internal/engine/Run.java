package dev.schemas.internal.engine;

import dev.schemas.batch.Batch;
import dev.schemas.batch.Rejects;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * A running pipe, whose results are taken in order. No thread ever blocks on a full queue: a lane that is too far ahead
 * is simply not worked on. The consumer does work too while it waits, so a run needs no other thread.
 */
public final class Run<R> implements AutoCloseable {
    private static final long LARGEST_WINDOW_PER_THREAD = 24L << 20;

    private final Workers workers;
    private final Object lock;
    private final Pipe pipe;
    private final Finisher<R> finisher;
    private final long window;
    private final Deque<Lane<R>> lanes = new ArrayDeque<>();
    private long buffered;
    private long cuts;
    private int active;
    private boolean cutting;
    private boolean exhausted;
    private boolean closed;

    /** The last work on a batch, done in parallel. */
    @FunctionalInterface
    public interface Finisher<R> {
        @Nullable
        R finish(Batch batch, Rejects rejects);
    }

    Run(Workers workers, Object lock, Pipe pipe, Finisher<R> finisher) {
        this.workers = workers;
        this.lock = lock;
        this.pipe = pipe;
        this.finisher = finisher;
        this.window = Math.min(workers.memory().limit() / 8, LARGEST_WINDOW_PER_THREAD * workers.threads());
    }

    /** Returns the next result, or null at the end. A failure is thrown when its turn comes. */
    public @Nullable Item<R> next() {
        while (true) {
            workers.checkAlive();
            Runnable work;
            synchronized (lock) {
                Lane<R> head = lanes.peek();
                if (head == null ? exhausted : closed) {
                    return null;
                }
                if (head != null && !head.ready.isEmpty()) {
                    return take(head);
                }
                if (head != null && head.done) {
                    if (head.failure != null) {
                        throw Failures.unchecked(head.failure);
                    }
                    lanes.remove();
                    workers.signal();
                    continue;
                }
                work = claim(true, true);
                work = work != null ? work : workers.claimOrWait();
            }
            work.run();
        }
    }

    private Item<R> take(Lane<R> head) {
        Item<R> item = head.ready.remove();
        if (buffered >= window) {
            workers.signal();
        }
        buffered -= item.bytes();
        for (int level = 0; level < item.counts().length; level++) {
            if (pipe.stages().get(level).last()) {
                pipe.stages().get(level).step().out.add(item.counts()[level]);
            }
        }
        return item;
    }

    /**
     * Claims the most urgent work, under the lock.
     *
     * @param mayCut whether the thread may call the feed, which can wait for other runs
     * @param briefly whether the thread should come back after one result
     */
    @Nullable
    Runnable claim(boolean mayCut, boolean briefly) {
        boolean canCut = mayCut && !cutting && !exhausted && lanes.size() < 4 * workers.threads() && buffered < window;
        // Asking for a second chunk at once tells a small job, which starts no threads, from a large one.
        if (!(canCut && cuts == 1 && workers.threads() > 1)) {
            for (Lane<R> lane : lanes) {
                if (!lane.running && mayAdvance(lane)) {
                    lane.running = true;
                    active++;
                    return () -> advance(lane, briefly);
                }
            }
        }
        if (!canCut && !(mayCut && !cutting && !exhausted && lanes.isEmpty())) {
            return null;
        }
        cutting = true;
        active++;
        return this::cut;
    }

    private boolean mayAdvance(Lane<R> lane) {
        return !closed && !lane.done && (buffered < window || (lane == lanes.peek() && lane.ready.isEmpty()));
    }

    private void cut() {
        Feed.Work work = null;
        Throwable failure = null;
        try {
            work = pipe.feed().next();
        } catch (Throwable e) {
            failure = e;
        }
        synchronized (lock) {
            cutting = false;
            active--;
            exhausted |= work == null;
            if (work != null || failure != null) {
                Lane<R> lane = new Lane<>(
                        work != null ? work : Feed.Work.of(rejects -> null), cuts++, pipe.stages(), finisher);
                lane.done = failure != null;
                lane.failure = failure;
                lanes.add(lane);
            }
            if (cuts > 1) {
                workers.useThreads();
            }
            workers.signal();
        }
    }

    private void advance(Lane<R> lane, boolean briefly) {
        boolean more = true;
        while (more) {
            Item<R> item = null;
            Throwable failure = null;
            try {
                try {
                    item = lane.advance();
                } catch (IOException | RuntimeException e) {
                    failure = e;
                    item = lane.rest();
                }
            } catch (Throwable e) {
                failure = e;
            }
            synchronized (lock) {
                if (item != null) {
                    lane.ready.add(item);
                    buffered += item.bytes();
                }
                lane.failure = failure;
                lane.done = failure != null || lane.isExhausted();
                more = mayAdvance(lane) && !(briefly && (lane == lanes.peek() || hasNews()));
                if (!more) {
                    lane.running = false;
                    active--;
                }
                workers.signal();
            }
        }
    }

    private boolean hasNews() {
        Lane<R> head = lanes.peek();
        return head == null || head.done || !head.ready.isEmpty();
    }

    /** Stops the run, waits for the threads that are in it, and closes the feed. */
    @Override
    public void close() {
        synchronized (lock) {
            if (closed) {
                return;
            }
            closed = true;
            exhausted = true;
            workers.remove(this);
            workers.waitUntil(() -> active == 0);
            lanes.clear();
        }
        pipe.feed().close();
    }
}
