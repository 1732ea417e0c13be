package dev.schemas.internal.job;

import dev.schemas.batch.Batch;
import dev.schemas.bind.StoredRows;
import dev.schemas.internal.engine.Failures;
import dev.schemas.internal.engine.Rejected;
import dev.schemas.internal.engine.StepCounts;
import dev.schemas.internal.operator.Execution;
import dev.schemas.internal.plan.Plan;
import dev.schemas.internal.term.Lazy;
import dev.schemas.io.Receipt;
import dev.schemas.io.SinkWriter;
import dev.schemas.type.RowType;
import java.util.function.Consumer;

/** The rows that one task gives to a sink's writer. */
public final class TaskOutput<P> implements AutoCloseable {
    private final String name;
    private final SinkWriter<P> writer;
    private final StepCounts counts = new StepCounts("write");
    private boolean closed;
    private boolean broken;
    private long given;

    /** A batch that is ready to be appended. */
    public record Prepared<P>(P content, int rows) {}

    /** Takes the sink's name, for messages. */
    public TaskOutput(String name, SinkWriter<P> writer) {
        this.name = name;
        this.writer = writer;
    }

    /** Returns the rows that the sink has taken. */
    public long rows() {
        return given - refused();
    }

    public long refused() {
        return counts.rowsRejected();
    }

    /** Lets the sink set aside the rows that it refuses. */
    public void rejectTo(RowType type, Consumer<Rejected> rejects) {
        Lazy<StoredRows> stored = new Lazy<>(() -> new StoredRows(type));
        writer.rejectTo((batch, row, fault) ->
                rejects.accept(counts.reject(fault.withRaw(stored.get().rawRow(batch, row)))));
    }

    /** Safe on any thread. */
    public Prepared<P> prepare(Batch batch) {
        return new Prepared<>(writer.prepare(batch), batch.size());
    }

    public void append(Prepared<P> prepared) {
        broken = true;
        Failures.doAt(name, () -> writer.append(prepared.content()));
        broken = false;
        given += prepared.rows();
    }

    /** Tells whether the last append failed. */
    boolean isBroken() {
        return broken;
    }

    public void add(Batch batch) {
        append(prepare(batch));
    }

    void addAll(Execution execution, Plan plan) {
        execution.<Prepared<P>>drain(execution.open(plan), (batch, rejects) -> prepare(batch), this::append);
    }

    /** Stages all that was appended. */
    public Receipt finish() {
        Receipt receipt = Failures.at(name, writer::finish);
        close();
        return receipt;
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            Failures.doAt(name, writer::close);
        }
    }
}
