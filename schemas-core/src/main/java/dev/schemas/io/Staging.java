package dev.schemas.io;

import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** A write in progress, and its one committer. It ends in {@link #commit} or {@link #abort}. */
public interface Staging {
    /** Opens the writer of one task. A job in one process has the single task 0. */
    SinkWriter<?> open(int task, TaskContext context) throws IOException;

    /**
     * Prepares for tasks in other processes, which then take the place of {@link #open}.
     *
     * @param job the same for all writes of one job
     * @return nothing if only this process can write here
     */
    default Optional<TaskWriters> share(TaskContext job) throws IOException {
        return Optional.empty();
    }

    /**
     * Does, for a write that was shared, all that can fail before the commit. It is called once the tasks of all the job's
     * writes have ended.
     *
     * @param receipts that of one attempt at each task, in the order of the rows
     */
    default void gather(List<Receipt> receipts) throws IOException {}

    /** Publishes what the tasks wrote, atomically. */
    void commit(List<Receipt> receipts) throws IOException;

    /** Removes every trace of the write. Called after the writers are closed, and also after a failed commit. */
    void abort() throws IOException;
}
