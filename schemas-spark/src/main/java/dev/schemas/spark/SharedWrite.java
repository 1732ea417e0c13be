package dev.schemas.spark;

import static java.util.Objects.requireNonNull;

import dev.schemas.error.ValidationException;
import dev.schemas.internal.engine.Failures;
import dev.schemas.internal.job.JobRun;
import dev.schemas.io.Receipt;
import dev.schemas.io.Sink;
import dev.schemas.io.Staging;
import dev.schemas.io.TaskContext;
import dev.schemas.io.TaskWriters;
import dev.schemas.type.RowType;
import java.util.List;

/** One write to a sink by Spark's tasks, of which the driver is the one committer. Closing it before that leaves no trace. */
final class SharedWrite implements JobRun.Staged, AutoCloseable {
    private final String name;
    private final Staging staging;
    private final Exit.ToSink exit;
    private List<Tally.Written> written = List.of();
    private boolean ended;

    private SharedWrite(String name, Staging staging, Exit.ToSink exit) {
        this.name = name;
        this.staging = staging;
        this.exit = exit;
    }

    /**
     * Begins a write. Those with one {@code context} may share a transaction.
     *
     * @throws ValidationException if executors cannot write to the sink
     */
    static SharedWrite begin(Sink sink, RowType type, TaskContext context) {
        String name = sink.name();
        String remedy = "write to files or by a JDBC URL, or bring the rows here with job.collect(flow).write(sink)";
        Staging staging = Failures.at(name, () -> sink.begin(type));
        try {
            TaskWriters writers = Failures.at(name, () -> staging.share(context))
                    .orElseThrow(() -> new ValidationException(
                            name + ": only this process can write here, and Spark's executors cannot; " + remedy));
            Shipping.require(name, writers, remedy);
            return new SharedWrite(name, staging, new Exit.ToSink(name, writers, type));
        } catch (RuntimeException | Error e) {
            Failures.cleanUp(e, () -> Failures.doAt(name, staging::abort));
            throw e;
        }
    }

    /** Has tasks stage the rows. */
    void stage(Rows rows, Stages stages) {
        written = stages.run(exit.writers().takeOneTask() ? stages.single(rows) : rows, exit).tallies().stream()
                .map(tally -> (Tally.Written) requireNonNull(tally.result()))
                .toList();
    }

    void gather() {
        Failures.doAt(name, () -> staging.gather(receipts()));
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public long rows() {
        return written.stream().mapToLong(Tally.Written::rows).sum();
    }

    @Override
    public long refused() {
        return written.stream().mapToLong(Tally.Written::refused).sum();
    }

    @Override
    public void commit() {
        Failures.doAt(name, () -> staging.commit(receipts()));
        ended = true;
    }

    private List<Receipt> receipts() {
        return written.stream().map(Tally.Written::receipt).toList();
    }

    @Override
    public void close() {
        if (!ended) {
            ended = true;
            Failures.doAt(name, staging::abort);
        }
    }
}
