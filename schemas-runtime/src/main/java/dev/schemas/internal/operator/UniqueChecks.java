package dev.schemas.internal.operator;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchFaults;
import dev.schemas.batch.Faults;
import dev.schemas.batch.Rejects;
import dev.schemas.internal.engine.Workers;
import dev.schemas.internal.plan.Plan;
import dev.schemas.internal.plan.Unique;
import dev.schemas.internal.term.Frame;
import dev.schemas.internal.term.Term;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.PriorityQueue;

/** Makes the checks of a chain of {@link Unique} steps on batches in turn, outside a job. A duplicate is thrown. */
public final class UniqueChecks {
    private final Deque<Check> checks = new ArrayDeque<>();

    private record Check(Unique plan, SeenKeys seen) {
        void refuse(Batch keys, int row) {
            BatchFaults faults = new BatchFaults(keys.origins());
            UniqueOperator.report(plan, keys.columns(), row, faults);
            faults.sendTo(Rejects.THROW);
        }
    }

    public UniqueChecks(Plan chain, Workers workers) {
        for (Plan step = chain; step instanceof Unique unique; step = unique.input()) {
            checks.push(new Check(unique, new SeenKeys(unique, workers)));
        }
    }

    /** Checks a batch now or, once the keys outgrow memory, in {@link #finish}. */
    public void add(Batch batch) {
        for (Check check : checks) {
            Batch keys = batch.withColumns(Term.evaluateAll(check.plan().key(), Frame.of(batch), Faults.THROW));
            if (check.seen().hasSpilled()) {
                check.seen().defer(keys);
            } else {
                Arrays.stream(check.seen().add(keys)).findFirst().ifPresent(row -> check.refuse(keys, row));
            }
        }
    }

    public void finish() {
        for (Check check : checks) {
            int numbers = check.plan().key().size();
            PriorityQueue<Batch> earliest = new PriorityQueue<>(Comparator.comparingLong(
                    batch -> -batch.column(numbers).asLongs().get(0)));
            check.seen().findRepeats(repeats -> {
                earliest.add(repeats);
                if (earliest.size() > 1) {
                    earliest.remove();
                }
            });
            earliest.forEach(repeats -> check.refuse(repeats, 0));
        }
    }
}
