package dev.schemas.spark;

import dev.schemas.error.SchemasException;
import dev.schemas.internal.job.RejectColumns;
import dev.schemas.internal.job.RejectLedger;
import dev.schemas.internal.job.Totals;
import dev.schemas.internal.job.Usage;
import dev.schemas.internal.plan.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.rdd.RDD;
import scala.Tuple2;

/** The driver's account of the tasks whose results count. */
final class Books {
    private final RejectLedger ledger;
    private final Map<Integer, Totals> steps = new HashMap<>();
    private final List<Input> rejects = new ArrayList<>();
    private Usage usage = Usage.NONE;
    private long splits;
    private long splitsRead;

    Books(RejectLedger ledger) {
        this.ledger = ledger;
    }

    void expect(List<Input> inputs) {
        splits += inputs.size();
    }

    void count(Task task, Tally tally) {
        tally.steps().forEach((step, totals) -> steps.merge(step, totals, Totals::plus));
        usage = usage.plus(tally.usage());
        splitsRead += task.inputs().stream()
                .filter(input -> !(input instanceof Input.Shuffled))
                .count();
    }

    /**
     * Takes the bad rows of a stage's first tasks, up to the first task that ended early.
     *
     * @param partition where the stage sent them
     * @throws SchemasException if the job cannot go on
     */
    void settle(List<Tally> tallies, RDD<Tuple2<Long, byte[]>> shuffle, int partition) {
        int counted = 0;
        long rejected = 0;
        try {
            for (Tally tally : tallies) {
                counted++;
                rejected += tally.rejected();
                if (tally.firstBad() != null) {
                    ledger.add(tally.firstBad(), tally.rejected());
                }
                if (tally.failure() != null) {
                    throw tally.failure();
                }
            }
        } finally {
            if (rejected > 0) {
                rejects.add(new Input.Shuffled(
                        shuffle, shuffle.partitions()[partition], RejectColumns.TYPE, counted, rejected));
            }
        }
    }

    /** Returns the bad rows so far, with a task for each stage that had some. */
    Rows rejects() {
        Link leaf = Rows.leaf(RejectColumns.TYPE);
        return Rows.of(
                RejectColumns.TYPE,
                Plan.all(RejectColumns.TYPE),
                rejects.stream()
                        .map(input -> Task.reading(leaf, List.of(input)))
                        .toList());
    }

    Totals totals(int step) {
        return steps.getOrDefault(step, Totals.NONE);
    }

    Usage usage() {
        return usage;
    }

    double progress() {
        return (double) splitsRead / (double) Math.max(1, splits);
    }
}
