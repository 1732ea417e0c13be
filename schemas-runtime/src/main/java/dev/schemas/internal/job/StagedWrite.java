package dev.schemas.internal.job;

import static java.util.Objects.requireNonNull;

import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.internal.engine.Failures;
import dev.schemas.io.Interrupts;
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

/** One write to a sink from this process, from its beginning to its commit. Closing it before the commit leaves no trace. */
public final class StagedWrite<P> implements JobRun.Staged, AutoCloseable {
    private final String name;
    private final Staging staging;
    private final TaskOutput<P> output;
    private @Nullable Receipt receipt;
    private boolean ended;

    private StagedWrite(String name, Staging staging, SinkWriter<P> writer) {
        this.name = name;
        this.staging = staging;
        this.output = new TaskOutput<>(name, writer);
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
            Failures.cleanUp(e, () -> Interrupts.despite(() -> Failures.doAt(sink.name(), staging::abort)));
            throw e;
        }
    }

    public TaskOutput<P> output() {
        return output;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public long rows() {
        return output.rows();
    }

    @Override
    public long refused() {
        return output.refused();
    }

    /** Stages all that was appended. */
    public void finish() {
        receipt = output.finish();
    }

    @Override
    public void commit() {
        Failures.doAt(name, () -> staging.commit(List.of(requireNonNull(receipt))));
        ended = true;
    }

    @Override
    public void close() {
        if (!ended) {
            ended = true;
            Interrupts.despite(() ->
                    Failures.runAll(List.<Runnable>of(output::close, () -> Failures.doAt(name, staging::abort))));
        }
    }
}
