package dev.schemas.spark;

import static java.util.Objects.requireNonNull;

import dev.schemas.error.ValidationException;
import dev.schemas.internal.job.JobRun;
import dev.schemas.io.Sink;
import dev.schemas.io.Staging;
import dev.schemas.type.RowType;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** Stands for the dataset that a job's rows become. They stay in Spark's shuffle, so there is nothing to commit. */
final class DatasetSink implements Sink, JobRun.Staged {
    private final SparkSession session;
    private transient @Nullable Rows held;

    DatasetSink(SparkSession session) {
        this.session = session;
    }

    /** Takes the job's rows, once they are held. */
    JobRun.Staged take(Rows rows) {
        held = rows;
        return this;
    }

    Dataset<Row> dataset(RowType type) {
        TaskRdd<Row> rows =
                TaskRdd.of(session.sparkContext(), requireNonNull(held).tasks(), new SparkRowWriter());
        return session.createDataFrame(rows, SparkTypes.toSpark(type));
    }

    @Override
    public String name() {
        return "a Dataset";
    }

    @Override
    public void check(RowType rowType) {}

    @Override
    public Staging begin(RowType rowType) {
        throw new ValidationException("toDataset: the job has writes, which only run() performs");
    }

    @Override
    public long rows() {
        return requireNonNull(held).tasks().stream().mapToLong(Task::size).sum();
    }

    @Override
    public long refused() {
        return 0;
    }

    @Override
    public void commit() {}
}
