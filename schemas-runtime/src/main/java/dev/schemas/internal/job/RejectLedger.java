package dev.schemas.internal.job;

import static java.util.Objects.requireNonNull;

import dev.schemas.error.BadRow;
import dev.schemas.error.DataException;
import dev.schemas.error.ValidationException;
import dev.schemas.io.Sink;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides what becomes of bad rows: the first fails the job, or they go to the reject sink within a budget. */
public final class RejectLedger {
    private final @Nullable Sink sink;
    private final RejectBudget budget;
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

    public synchronized long count() {
        return count;
    }

    /**
     * Counts bad rows, which are on their way to the reject sink if there is one.
     *
     * @throws DataException if the job cannot go on with them
     */
    public synchronized void add(BadRow earliest, long rows) {
        first = first != null ? first : earliest;
        if (sink == null) {
            throw new DataException(first);
        }
        count += rows;
        if (count > budget.most()) {
            throw overBudget(count + " rows were rejected, and the budget is " + budget.most());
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
                        + ". Mend them, or set the budget with Job.rejectBudget or rejectRatio. The first: " + first);
    }
}
