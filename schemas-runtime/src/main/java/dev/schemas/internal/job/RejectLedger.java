package dev.schemas.internal.job;

import static java.util.Objects.requireNonNull;

import dev.schemas.batch.Origins;
import dev.schemas.error.BadRow;
import dev.schemas.error.DataException;
import dev.schemas.error.ValidationException;
import dev.schemas.internal.engine.Rejected;
import dev.schemas.io.Sink;
import dev.schemas.io.TaskContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides what becomes of bad rows: the first fails the job, or they go to the reject sink within a budget. */
final class RejectLedger {
    private final @Nullable Sink sink;
    private final RejectBudget budget;
    private @Nullable StagedWrite<?> write;
    private @Nullable BadRow first;
    private long count;

    RejectLedger(Settings settings) {
        this.sink = settings.rejects();
        this.budget = settings.budget();
    }

    void check(List<String> sources) {
        if (sink != null && sources.contains(sink.name())) {
            throw new ValidationException(sink.name() + ": the job reads this, and its rejects would replace it even if"
                    + " the job failed; send them elsewhere");
        }
        if (sink != null) {
            StagedWrite.check(sink, RejectColumns.TYPE);
        }
    }

    synchronized void open(TaskContext context) {
        write = sink == null ? null : StagedWrite.begin(sink, RejectColumns.TYPE, context);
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
        StagedWrite<?> open = write;
        despiteInterrupt(() -> open.add(RejectColumns.batchOf(fresh, Origins.rows("the rejects", count + 1))));
        count += fresh.size();
        if (budget.ratio() == 0 && count > budget.count()) {
            throw overBudget(count + " rows were rejected, and the budget is " + budget.count());
        }
    }

    /**
     * Judges, once all is read, the rejects of one source and of the steps that it alone feeds.
     *
     * @param mostRows the most rows that one of those steps gave, which after an explode is more than were read
     */
    synchronized void judge(String source, long read, long mostRows, long rejected) {
        if (rejected > budget.allowed(read)) {
            throw overBudget(source + ": " + rejected + " of " + read + " rows were rejected, and the budget is "
                    + budget.allowed(read));
        }
        if (rejected > 0 && rejected >= Math.max(read, mostRows)) {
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
            despiteInterrupt(() -> {
                try (open) {
                    open.finish();
                    open.commit();
                }
            });
        }
    }

    /** An interrupt cancels the job, and would close the reject file's channel at the next write. */
    private static void despiteInterrupt(Runnable output) {
        boolean interrupted = Thread.interrupted();
        try {
            output.run();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
