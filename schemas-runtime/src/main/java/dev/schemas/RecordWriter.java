package dev.schemas;

import dev.schemas.batch.Batch;
import dev.schemas.batch.Rejects;
import dev.schemas.error.JobException;
import dev.schemas.internal.data.BatchSource;
import dev.schemas.internal.data.ObjectBuffer;
import dev.schemas.internal.data.Shape;
import dev.schemas.internal.engine.Failures;
import dev.schemas.internal.engine.Workers;
import dev.schemas.internal.job.DryRun;
import dev.schemas.internal.job.Settings;
import dev.schemas.internal.job.StagedWrite;
import dev.schemas.internal.job.TaskOutput;
import dev.schemas.internal.operator.UniqueChecks;
import dev.schemas.internal.plan.Read;
import dev.schemas.internal.step.Records;
import dev.schemas.io.Chunk;
import dev.schemas.io.Sink;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;

/**
 * Writes records one at a time. Nothing shows until {@link #commit}, and closing it without that leaves no trace. A bad
 * record fails this call or a later one, with its row number, and the writer then stays failed. Used on one thread.
 */
public final class RecordWriter<T> implements AutoCloseable {
    private final long started = System.nanoTime();
    private final Workers workers;
    private final ObjectBuffer<T> buffer;
    private final UniqueChecks uniqueness;
    private final StagedWrite<?> write;
    /** For each batch that is being prepared, what appends it. */
    private final Deque<Supplier<Runnable>> pending = new ArrayDeque<>();

    private boolean open = true;

    RecordWriter(Sink sink, Shape<T> shape) {
        DryRun.refuse("a writer is opened inside a @Pipeline method, which is checked without data");

        StagedWrite.check(sink, shape.rowType());
        this.workers = Settings.defaults().workers();
        this.buffer = new ObjectBuffer<>(shape, "the records for " + sink.name());
        this.uniqueness = new UniqueChecks(
                Records.unique(new Read(new BatchSource(shape.rowType(), List.of()), shape.rowType())), workers);
        this.write = StagedWrite.begin(sink, shape.rowType(), workers);
    }

    /** Adds a record. Its arrays and lists may be changed as soon as this returns. */
    public void write(T record) {
        requireOpen();
        try {
            buffer.add(record);
            if (buffer.isFull()) {
                workers.useThreads();
                flush(2 * workers.threads());
            }
        } catch (RuntimeException | Error e) {
            Failures.cleanUp(e, this::close);
            throw e;
        }
    }

    /** Publishes all records, and closes the writer. */
    public Report commit() {
        requireOpen();
        try (RecordWriter<T> closing = this) {
            closing.flush(0);
            uniqueness.finish();
            write.finish();
            write.commit();
        }
        return new Report(
                List.of(),
                List.of(),
                List.of(new Report.SinkSummary(write.name(), write.rows())),
                0,
                workers.memory().peak(),
                workers.spilledBytes(),
                Duration.ofNanos(System.nanoTime() - started));
    }

    private void flush(int mostPending) {
        if (!buffer.isEmpty()) {
            Chunk chunk = buffer.take();
            pending.add(workers.fork(() ->
                    prepare(write.output(), Failures.at(write.name(), () -> chunk.next(Rejects.THROW)))));
        }
        while (pending.size() > mostPending) {
            pending.remove().get().run();
        }
    }

    private <P> Runnable prepare(TaskOutput<P> staged, Batch batch) {
        TaskOutput.Prepared<P> prepared = staged.prepare(batch);
        return () -> {
            uniqueness.add(batch);
            staged.append(prepared);
        };
    }

    private void requireOpen() {
        if (!open) {
            throw new JobException(write.name() + ": the writer has been committed or closed, or has failed");
        }
    }

    @Override
    public void close() {
        open = false;
        Failures.runAll(List.<Runnable>of(workers::close, write::close));
    }
}
