package dev.schemas.internal.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.schemas.batch.Batch;
import dev.schemas.batch.Origins;
import dev.schemas.error.BadRow;
import dev.schemas.error.DataException;
import dev.schemas.error.Origin;
import dev.schemas.internal.engine.Rejected;
import dev.schemas.io.Sink;
import dev.schemas.io.TaskContext;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.vector.Values;
import dev.schemas.vector.VectorBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides what becomes of bad rows: the first fails the job, or they go to the reject sink within a budget. */
final class RejectLedger {
    private static final int FORMAT_VERSION = 1;
    private static final RowType ROW = RowType.of(
            Field.required("version", Scalar.INT32),
            Field.required("source", Scalar.TEXT),
            Field.optional("line", Scalar.INT64),
            Field.optional("row", Scalar.INT64),
            Field.required("step", Scalar.TEXT),
            Field.optional("field", Scalar.TEXT),
            Field.optional("value", Scalar.TEXT),
            Field.required("rule", Scalar.TEXT),
            Field.optional("raw", Scalar.TEXT));

    private final @Nullable Sink sink;
    private final RejectBudget budget;
    private @Nullable StagedWrite<?> write;
    private @Nullable BadRow first;
    private long count;

    RejectLedger(Settings settings) {
        this.sink = settings.rejects();
        this.budget = settings.budget();
    }

    void check() {
        if (sink != null) {
            StagedWrite.check(sink, ROW);
        }
    }

    synchronized void open(TaskContext context) {
        write = sink == null ? null : StagedWrite.begin(sink, ROW, context);
    }

    synchronized long count() {
        return count;
    }

    synchronized void accept(List<Rejected> rejected) {
        List<Rejected> fresh = rejected.stream().filter(Rejected::count).toList();
        if (fresh.isEmpty()) {
            return;
        }
        first = first != null ? first : fresh.get(0).row();
        if (write == null) {
            throw new DataException(first);
        }
        List<VectorBuilder> columns = ROW.fields().stream()
                .map(field -> VectorBuilder.of(field.type(), fresh.size()))
                .toList();
        for (Rejected bad : fresh) {
            BadRow row = bad.row();
            boolean byLine = row.origin().unit() == Origin.Unit.LINE;
            long number = row.origin().number();
            @Nullable
            Object[] values = {
                FORMAT_VERSION,
                row.origin().source(),
                byLine ? number : null,
                byLine ? null : number,
                bad.step(),
                row.column(),
                row.value(),
                row.rule(),
                row.raw()
            };
            for (int i = 0; i < values.length; i++) {
                // The value at fault may be text that is not valid Unicode.
                Values.append(
                        ROW.field(i).type(),
                        columns.get(i),
                        values[i] instanceof String text ? new String(text.getBytes(UTF_8), UTF_8) : values[i]);
            }
        }
        write.add(new Batch(
                fresh.size(),
                columns.stream().map(VectorBuilder::build).toList(),
                Origins.rows("the rejects", count + 1)));
        count += fresh.size();
        if (budget.ratio() == 0 && count > budget.count()) {
            throw overBudget(count + " rows were rejected, and the budget is " + budget.count());
        }
    }

    /** Judges, once all is read, the rejects of one source and of the steps that it alone feeds. */
    synchronized void judge(String source, long read, long rejected) {
        if (rejected > budget.allowed(read)) {
            throw overBudget(source + ": " + rejected + " of " + read + " rows were rejected, and the budget is "
                    + budget.allowed(read));
        }
        if (rejected > 0 && rejected >= read) {
            throw overBudget(source + ": every row was rejected");
        }
    }

    private DataException overBudget(String problem) {
        return new DataException(
                problem + "; they are in " + requireNonNull(sink).name()
                        + ". Mend them, or set the budget with Job.rejectBudget. The first: " + first);
    }

    /** Publishes the rejects, whether the job has failed or not. */
    synchronized void publish() {
        StagedWrite<?> open = write;
        write = null;
        if (open != null) {
            try (open) {
                open.finish();
                open.commit();
            }
        }
    }
}
