package dev.schemas.spark;

import dev.schemas.Engine;
import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.Row;
import dev.schemas.error.ValidationException;
import dev.schemas.internal.job.CheckedJob;
import dev.schemas.internal.job.JobRun;
import dev.schemas.record.RecordSchema;
import dev.schemas.type.RowType;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/**
 * Runs jobs on a {@link SparkSession}, and converts between flows and Spark's datasets. Immutable: each option returns a copy.
 *
 * <pre>{@code
 * Report report = Job.create().on(SparkEngine.of(session)).write(flow, sink).run();
 * }</pre>
 *
 * <p>Executors must see the job's files under the same paths as the driver. Each task has one thread and a memory budget of
 * its own, which {@link Job#memory} sets.
 */
public final class SparkEngine implements Engine {
    private final SparkSession session;
    private final int partitions;
    private final long taskBytes;
    private final long broadcastBytes;

    private SparkEngine(SparkSession session, int partitions, long taskBytes, long broadcastBytes) {
        if (partitions < 1 || partitions > PieceKeys.MOST) {
            throw new ValidationException("partitions must be from 1 to " + PieceKeys.MOST + ", not " + partitions);
        }
        if (taskBytes < 1 || broadcastBytes < 0) {
            throw new ValidationException(
                    taskBytes < 1 ? "taskBytes must be at least 1" : "broadcastBytes cannot be negative");
        }
        this.session = session;
        this.partitions = partitions;
        this.taskBytes = taskBytes;
        this.broadcastBytes = broadcastBytes;
    }

    /** Returns the engine that runs on a session, which stays the caller's to stop. */
    public static SparkEngine of(SparkSession session) {
        return new SparkEngine(
                session,
                Integer.parseInt(
                        session.conf().get("spark.sql.shuffle.partitions").strip()),
                64 << 20,
                16 << 20);
    }

    /**
     * Sets into how many parts a group, join, window or sort divides its rows, and so the most tasks that it has. The default
     * is the session's {@code spark.sql.shuffle.partitions}.
     */
    public SparkEngine partitions(int count) {
        return new SparkEngine(session, count, taskBytes, broadcastBytes);
    }

    /** Sets about how much one task reads. The default is 64 MiB, and less where that would leave cores idle. */
    public SparkEngine taskBytes(long bytes) {
        return new SparkEngine(session, partitions, bytes, broadcastBytes);
    }

    /** Sets the size up to which a join's other flow goes to every task, so that the first need not move. The default is 16 MiB. */
    public SparkEngine broadcastBytes(long bytes) {
        return new SparkEngine(session, partitions, taskBytes, bytes);
    }

    /** Returns Spark's schema for a record. */
    public static StructType structType(RecordSchema<?> schema) {
        return structType(schema.rowType());
    }

    /** Returns Spark's schema for fields that are known only at run time. */
    public static StructType structType(RowType rowType) {
        return SparkTypes.toSpark(rowType);
    }

    /** Reads a dataset as records. Its columns are matched and checked like those of any other source. */
    public static <T> Flow<T> toFlow(Dataset<?> dataset, RecordSchema<T> schema) {
        return Flow.read(new DatasetSource(dataset.toDF()), schema);
    }

    /** Reads a dataset by its own schema. */
    public static Flow<Row> toFlow(Dataset<?> dataset) {
        return Flow.read(new DatasetSource(dataset.toDF()));
    }

    /** Runs a flow now, and returns its rows as a dataset that has them in order. They stay on the executors. */
    public Dataset<org.apache.spark.sql.Row> toDataset(Flow<?> flow) {
        return toDataset(flow, Job.create());
    }

    /** Does the same under a job's settings, such as its reject sink. */
    public Dataset<org.apache.spark.sql.Row> toDataset(Flow<?> flow, Job job) {
        DatasetSink sink = new DatasetSink(session);
        job.on(this).write(flow, sink).run();
        return sink.dataset(flow.rowType());
    }

    @Override
    public JobRun start(CheckedJob job) {
        return new SparkRun(job, session.sparkContext(), partitions, taskBytes, broadcastBytes);
    }
}
