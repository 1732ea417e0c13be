package dev.schemas.io;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/**
 * A write in progress, and its one committer. It ends in {@link #commit} or {@link #abort}. One that is also
 * {@link Serializable} can have its writers opened in other processes.
 */
public interface Staging {
    /** Opens the writer of one task. A job in one process has the single task 0. */
    SinkWriter<?> open(int task, TaskContext context) throws IOException;

    /** Publishes what the tasks wrote, atomically. */
    void commit(List<Receipt> receipts) throws IOException;

    /** Removes every trace of the write. Called after the writers are closed, and also after a failed commit. */
    void abort() throws IOException;
}
