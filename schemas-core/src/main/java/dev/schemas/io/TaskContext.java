package dev.schemas.io;

import java.util.function.Supplier;

/** What the engine lends to a reader or writer, which start no threads of their own. Safe on any thread. */
public interface TaskContext {
    /** Returns how many threads the job may use. */
    int threads();

    /** Returns the budget from which to reserve whatever is held beyond a chunk or a batch. */
    MemoryBudget memory();

    /**
     * Offers work to the job's threads. Getting the result waits for it, or does the work if no thread has begun, and
     * throws what the work threw. The work must not wait for other work.
     */
    <T> Supplier<T> fork(Supplier<T> work);

    /** Returns a context for work that was forked: what it forks in turn is done at once, on its own thread. */
    default TaskContext alone() {
        TaskContext job = this;
        return new TaskContext() {
            @Override
            public int threads() {
                return 1;
            }

            @Override
            public MemoryBudget memory() {
                return job.memory();
            }

            @Override
            public <T> Supplier<T> fork(Supplier<T> work) {
                T result = work.get();
                return () -> result;
            }

            @Override
            public void countSkippedLines(long lines) {
                job.countSkippedLines(lines);
            }

            @Override
            public BatchStore newStore() {
                return job.newStore();
            }
        };
    }

    /** Counts title lines and empty rows for the report. */
    void countSkippedLines(long lines);

    /** Returns a place to set batches aside. A job's is a temporary file; this default keeps them in memory. */
    default BatchStore newStore() {
        return (type, batch) -> () -> batch;
    }
}
