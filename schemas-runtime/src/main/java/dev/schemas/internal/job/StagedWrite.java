package dev.schemas.internal.job;

import static java.util.Objects.requireNonNull;

import dev.schemas.batch.Batch;
import dev.schemas.bind.StoredRows;
import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.internal.engine.Failures;
import dev.schemas.internal.engine.StepCounts;
import dev.schemas.internal.term.Lazy;
import dev.schemas.io.Receipt;
import dev.schemas.io.Sink;
import dev.schemas.io.SinkWriter;
import dev.schemas.io.Staging;
import dev.schemas.io.TaskContext;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One write to a sink, from its beginning to its commit. Closing it before the commit leaves no trace. */
public final class StagedWrite<P> implements AutoCloseable {
    private final String name;
    private final Staging staging;
    private final SinkWriter<P> writer;
    private @Nullable Receipt receipt;
    private boolean writerClosed;
    private boolean ended;
    private long rows;
    private final StepCounts counts = new StepCounts("write");

    /** A batch that is ready to be appended. */
    public record Prepared<P>(P content, int rows) {}

    private StagedWrite(String name, Staging staging, SinkWriter<P> writer) {
        this.name = name;
        this.staging = staging;
        this.writer = writer;
    }

    /**
     * Checks that a sink would take rows of a type.
     *
     * @throws ValidationException if it would not
     */
    public static void check(Sink sink, RowType row) {
        Map<String, Field> byName = new HashMap<>();
        for (Field field : row.fields()) {
            Field other = byName.put(field.column(), field);
            if (other != null) {
                throw new ValidationException(
                        sink.name() + ": " + other.label() + " and " + field.label() + " would both be the column "
                                + Messages.quote(field.column()) + "; rename or remove one of them");
            }
        }
        Failures.doAt(sink.name(), () -> sink.check(row));
    }

    public static StagedWrite<?> begin(Sink sink, RowType row, TaskContext context) {
        Staging staging = Failures.at(sink.name(), () -> sink.begin(row));
        try {
            SinkWriter<?> writer = Failures.<SinkWriter<?>>at(sink.name(), () -> staging.open(0, context));
            return new StagedWrite<>(sink.name(), staging, writer);
        } catch (RuntimeException | Error e) {
            Failures.cleanUp(e, () -> Failures.doAt(sink.name(), staging::abort));
            throw e;
        }
    }

    public String name() {
        return name;
    }

    /** Returns the rows that the sink has taken. */
    public long rows() {
        return rows - refused();
    }

    long refused() {
        return counts.rowsRejected();
    }

    /** Lets the sink set aside the rows that it refuses. */
    void rejectTo(RowType type, RejectLedger ledger) {
        Lazy<StoredRows> stored = new Lazy<>(() -> new StoredRows(type));
        writer.rejectTo((batch, row, fault) ->
                ledger.accept(List.of(counts.reject(fault.withRaw(stored.get().rawRow(batch, row))))));
    }

    /** Safe on any thread. */
    public Prepared<P> prepare(Batch batch) {
        return new Prepared<>(writer.prepare(batch), batch.size());
    }

    public void append(Prepared<P> prepared) {
        Failures.doAt(name, () -> writer.append(prepared.content()));
        rows += prepared.rows();
    }

    public void add(Batch batch) {
        append(prepare(batch));
    }

    /** Stages all that was appended. */
    public void finish() {
        receipt = Failures.at(name, writer::finish);
        closeWriter();
    }

    public void commit() {
        Failures.doAt(name, () -> staging.commit(List.of(requireNonNull(receipt))));
        ended = true;
    }

    private void closeWriter() {
        if (!writerClosed) {
            writerClosed = true;
            Failures.doAt(name, writer::close);
        }
    }

    @Override
    public void close() {
        if (!ended) {
            ended = true;
            Failures.runAll(List.<Runnable>of(this::closeWriter, () -> Failures.doAt(name, staging::abort)));
        }
    }
}
