package dev.schemas.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.schemas.error.JobException;
import dev.schemas.io.BatchStore;
import dev.schemas.io.MemoryBudget;
import dev.schemas.io.TaskContext;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The threads of one job. The caller is one of them; the others start only when some run has a second chunk, and end
 * with the job or after a second without work.
 */
public final class Workers implements TaskContext, AutoCloseable {
    private static final long IDLE_NANOS = 1_000_000_000L;
    private static final long CANCEL_POLL_MILLIS = 100;

    private final Object lock = new Object();
    private final int threads;
    private final MemoryBudget memory;
    private final BooleanSupplier cancelled;
    private final LongAdder skippedLines = new LongAdder();
    private final LongAdder spilledBytes = new LongAdder();
    private final Queue<SpillFile> spillFiles = new ConcurrentLinkedQueue<>();
    private final Deque<Runnable> forks = new ArrayDeque<>();
    /** Runs that were opened later are further downstream, and come first. */
    private final Deque<Run<?>> runs = new ArrayDeque<>();

    private int started;
    private int waiting;
    private boolean large;
    private volatile boolean closed;

    public Workers(int threads, MemoryBudget memory, BooleanSupplier cancelled) {
        this.threads = threads;
        this.memory = memory;
        this.cancelled = cancelled;
    }

    @Override
    public int threads() {
        return threads;
    }

    @Override
    public MemoryBudget memory() {
        return memory;
    }

    @Override
    public void countSkippedLines(long lines) {
        skippedLines.add(lines);
    }

    void countSpilled(long bytes) {
        spilledBytes.add(bytes);
    }

    public long spilledBytes() {
        return spilledBytes.sum();
    }

    /** Returns a place for batches that do not fit in memory. It is closed with the job at the latest. */
    public SpillFile newSpillFile() {
        SpillFile file = new SpillFile(this);
        spillFiles.add(file);
        return file;
    }

    @Override
    public BatchStore newStore() {
        return newSpillFile();
    }

    public long skippedLines() {
        return skippedLines.sum();
    }

    /** Starts a pipe. It is closed with the job at the latest. */
    public <R> Run<R> start(Pipe pipe, Run.Finisher<R> finisher) {
        Run<R> run = new Run<>(this, lock, pipe, finisher);
        synchronized (lock) {
            if (!closed) {
                runs.push(run);
                return run;
            }
        }
        run.close();
        throw new JobException("the job has ended");
    }

    @Override
    public <T> Supplier<T> fork(Supplier<T> work) {
        return fork(work, true);
    }

    /** Forks for a caller that holds a lock while it waits, and so must not take on other work meanwhile. */
    public <T> Supplier<T> forkAlone(Supplier<T> work) {
        return fork(work, false);
    }

    private <T> Supplier<T> fork(Supplier<T> work, boolean helping) {
        FutureTask<T> task = new FutureTask<>(work::get) {
            @Override
            protected void done() {
                synchronized (lock) {
                    forks.remove(this);
                    signal();
                }
            }
        };
        synchronized (lock) {
            forks.add(task);
            signal();
        }
        return () -> join(task, helping);
    }

    private <T> T join(FutureTask<T> task, boolean helping) {
        task.run();
        while (helping && !task.isDone()) {
            Runnable other;
            synchronized (lock) {
                other = task.isDone() ? task : claimOrWait();
            }
            other.run();
        }
        try {
            return task.get();
        } catch (ExecutionException e) {
            throw Failures.unchecked(requireNonNull(e.getCause()));
        } catch (InterruptedException e) {
            throw interrupted(e);
        }
    }

    /** Lets the job start its threads. */
    public void useThreads() {
        synchronized (lock) {
            large = true;
        }
    }

    /**
     * Checks that the job should go on.
     *
     * @throws JobException if it was cancelled or has ended, or this thread was interrupted
     */
    public void checkAlive() {
        if (closed || Thread.currentThread().isInterrupted() || cancelled.getAsBoolean()) {
            throw new JobException(closed ? "the job has ended" : "the job was cancelled; nothing was committed");
        }
    }

    /** Under the lock, for a thread that waits for something: claims work that cannot block, or waits for a signal. */
    Runnable claimOrWait() {
        Runnable work = claim(false);
        if (work != null) {
            return work;
        }
        try {
            await(CANCEL_POLL_MILLIS);
        } catch (InterruptedException e) {
            throw interrupted(e);
        }
        return () -> {};
    }

    private @Nullable Runnable claim(boolean free) {
        Runnable work = forks.poll();
        for (Iterator<Run<?>> each = runs.iterator(); work == null && each.hasNext(); ) {
            work = each.next().claim(free, !free);
        }
        return work;
    }

    /** Under the lock: says that there may be new work or a new result. */
    void signal() {
        if (waiting > 0) {
            lock.notifyAll();
        }
        addThreadIfAllAreBusy();
    }

    private void addThreadIfAllAreBusy() {
        if (waiting == 0 && large && !closed && started < threads - 1) {
            Thread thread = new Thread(this::work, "schemas-worker");
            thread.setDaemon(true);
            thread.start();
            started++;
        }
    }

    /** Under the lock: waits for a condition, even if the thread is interrupted. */
    void waitUntil(BooleanSupplier condition) {
        boolean interrupted = false;
        while (!condition.getAsBoolean()) {
            try {
                await(0);
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    void remove(Run<?> run) {
        runs.remove(run);
    }

    @SuppressWarnings("WaitNotInLoop") // Each caller loops.
    private void await(long millis) throws InterruptedException {
        waiting++;
        try {
            lock.wait(millis);
        } finally {
            waiting--;
        }
    }

    private void work() {
        while (true) {
            Runnable work;
            synchronized (lock) {
                work = awaitWork();
                if (work == null) {
                    started--;
                    lock.notifyAll();
                    return;
                }
                addThreadIfAllAreBusy();
            }
            work.run();
        }
    }

    private @Nullable Runnable awaitWork() {
        long start = System.nanoTime();
        try {
            while (!closed && System.nanoTime() - start < IDLE_NANOS) {
                Runnable work = claim(true);
                if (work != null) {
                    return work;
                }
                await(CANCEL_POLL_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return null;
    }

    private static JobException interrupted(InterruptedException cause) {
        Thread.currentThread().interrupt();
        return new JobException("the job was cancelled; nothing was committed", cause);
    }

    /** Stops all runs and closes their feeds. When this returns, no thread of the job is at work. */
    @Override
    public void close() {
        List<Runnable> open;
        synchronized (lock) {
            closed = true;
            open = runs.stream().<Runnable>map(run -> run::close).toList();
            lock.notifyAll();
            waitUntil(() -> started == 0);
        }
        Failures.runAll(Stream.concat(open.stream(), spillFiles.stream().<Runnable>map(file -> file::close))
                .toList());
    }
}
