package dev.schemas.io;

import java.io.IOException;
import java.io.Serializable;

/**
 * Opens the writers of a {@link Staging} in any process. A task may be attempted several times, even at once, and an
 * attempt may be killed at any point: only what the chosen receipts name is ever committed.
 */
@FunctionalInterface
public interface TaskWriters extends Serializable {
    /** Opens the writer of one attempt at a task. Tasks are numbered from 0, in the order of their rows. */
    SinkWriter<?> open(int task, TaskContext context) throws IOException;

    /** Tells whether all rows must come from one task. */
    default boolean takeOneTask() {
        return false;
    }
}
