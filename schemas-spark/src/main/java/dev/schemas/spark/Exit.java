package dev.schemas.spark;

import dev.schemas.batch.Batch;
import dev.schemas.internal.engine.Failures;
import dev.schemas.internal.job.TaskOutput;
import dev.schemas.io.SinkWriter;
import dev.schemas.io.TaskWriters;
import dev.schemas.type.RowType;
import java.io.Serializable;
import java.util.List;

/** What becomes of the rows that the tasks of a stage give. */
interface Exit extends Serializable {
    /** Returns how many targets of the stage's shuffle the rows go to. */
    int targets();

    /** Opens the exit of one attempt at a task, on its executor. */
    Outlet open(TaskRun task);

    /** Takes one task's rows in order. It is always closed, whether it was finished or not. */
    interface Outlet extends AutoCloseable {
        void add(Batch batch);

        /** Sends on what is pending, and returns what the driver must know. */
        default Tally.Result finish() {
            return new Tally.Nothing();
        }

        @Override
        default void close() {}
    }

    /** Drops the rows. */
    record Nowhere() implements Exit {
        @Override
        public int targets() {
            return 0;
        }

        @Override
        public Outlet open(TaskRun task) {
            return batch -> {};
        }
    }

    /** Writes the rows to a sink, which is told {@code type}. */
    record ToSink(String name, TaskWriters writers, RowType type) implements Exit {
        @Override
        public int targets() {
            return 0;
        }

        @Override
        public Outlet open(TaskRun task) {
            SinkWriter<?> writer = Failures.<SinkWriter<?>>at(name, () -> writers.open(task.index(), task.context()));
            TaskOutput<?> output = new TaskOutput<>(name, writer);
            if (task.setsRowsAside()) {
                output.rejectTo(type, refused -> task.reject(List.of(refused)));
            }
            return new Outlet() {
                @Override
                public void add(Batch batch) {
                    output.add(batch);
                }

                @Override
                public Tally.Result finish() {
                    return new Tally.Written(output.finish(), output.rows(), output.refused());
                }

                @Override
                public void close() {
                    output.close();
                }
            };
        }
    }
}
