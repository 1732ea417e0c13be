package dev.schemas.spark;

import static java.util.Objects.requireNonNull;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchCodec;
import dev.schemas.error.BadRow;
import dev.schemas.error.DataException;
import dev.schemas.error.SchemasException;
import dev.schemas.error.ValidationException;
import dev.schemas.internal.engine.Failures;
import dev.schemas.internal.engine.Item;
import dev.schemas.internal.engine.Rejected;
import dev.schemas.internal.engine.Run;
import dev.schemas.internal.engine.StepCounts;
import dev.schemas.internal.engine.Workers;
import dev.schemas.internal.job.RejectColumns;
import dev.schemas.internal.job.Totals;
import dev.schemas.internal.job.Usage;
import dev.schemas.internal.operator.Execution;
import dev.schemas.internal.plan.Demands;
import dev.schemas.internal.plan.Plan;
import dev.schemas.io.MemoryBudget;
import dev.schemas.io.Scan;
import dev.schemas.io.TaskContext;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * One attempt at a task: the local engine on Spark's thread, run as far as the next pieces for the shuffle. With one
 * thread, the same input gives the same rows in the same order at every attempt.
 */
final class TaskRun implements Iterator<Tuple2<Long, byte[]>> {
    private final Stage stage;
    private final List<Link> links;
    private final List<Plan> nodes;
    private final int index;
    private final Execution execution;
    private final List<StepCounts> unforgiving = new ArrayList<>();
    private final Deque<Tuple2<Long, byte[]>> pieces = new ArrayDeque<>();
    private final Map<Integer, Integer> places = new HashMap<>();
    private final Map<Integer, Tallies.Size> sent = new HashMap<>();
    private @Nullable Run<Batch> run;
    private Exit.@Nullable Outlet outlet;
    private long rows;
    private long rejected;
    private @Nullable BadRow firstBad;
    private boolean ended;

    /** Ends a task whose bad rows alone are more than the job may have. */
    private static final class OverBudget extends RuntimeException {}

    TaskRun(Stage stage, Task task, int index) {
        this.stage = stage;
        this.links = task.links();
        this.nodes = task.nodes();
        this.index = index;
        org.apache.spark.TaskContext spark = org.apache.spark.TaskContext.get();
        IdentityHashMap<Plan, Scan> scans = new IdentityHashMap<>();
        for (int i = 0; i < links.size(); i++) {
            scans.put(
                    nodes.get(i),
                    new Scan(links.get(i).inputs().stream().map(Input::split).toList(), List.of(), List.of()));
        }
        this.execution = new Execution(
                new Workers(1, new MemoryBudget(stage.budget()), spark::isInterrupted),
                new Demands(List.of(new Demands.Root(root(), stage.used())), stage.level()),
                read -> requireNonNull(scans.get(read)),
                this::reject);
        for (int i = 0; i < links.size(); i++) {
            if (links.get(i).step() != Link.PLUMBING
                    && stage.unforgiving().get(links.get(i).step())) {
                unforgiving.add(execution.counts(nodes.get(i)));
            }
        }
        spark.addTaskCompletionListener((TaskCompletionListener) done -> close());
    }

    int index() {
        return index;
    }

    TaskContext context() {
        return execution.workers();
    }

    boolean setsRowsAside() {
        return stage.badRows() == Stage.BadRows.SET_ASIDE;
    }

    void send(int target, Batch batch) {
        byte[] bytes = BatchCodec.encode(batch);
        pieces.add(new Tuple2<>(PieceKeys.of(target, index, places.merge(target, 1, Integer::sum)), bytes));
        sent.merge(target, new Tallies.Size(batch.size(), Scatter.weight(batch)), Tallies.Size::plus);
    }

    void reject(List<Rejected> found) {
        if (found.isEmpty() || stage.badRows() == Stage.BadRows.IGNORE) {
            return;
        }
        for (Rejected bad : found) {
            bad.count();
            if (!setsRowsAside() || unforgiving.stream().anyMatch(step -> step.rowsRejected() > 0)) {
                throw new DataException(bad.row());
            }
        }
        firstBad = firstBad != null
                ? firstBad
                : Shipping.portable(found.get(0).row().withRaw(null));
        send(stage.rejectTarget(), RejectColumns.batchOf(found, rejected + 1));
        rejected += found.size();
        if (rejected > stage.mostRejects()) {
            throw new OverBudget();
        }
    }

    @Override
    public boolean hasNext() {
        try {
            while (pieces.isEmpty() && !ended) {
                advance();
            }
        } catch (DataException | ValidationException e) {
            end(Shipping.portable(e), null);
        } catch (OverBudget e) {
            end(null, null);
        }
        return !pieces.isEmpty();
    }

    @Override
    public Tuple2<Long, byte[]> next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        return pieces.remove();
    }

    private Plan root() {
        return nodes.get(nodes.size() - 1);
    }

    private void advance() {
        outlet = outlet != null ? outlet : stage.exit().open(this);
        run = run != null ? run : execution.workers().start(execution.open(root()), (batch, bad) -> batch);
        Item<Batch> item = run.next();
        if (item == null) {
            end(null, outlet.finish());
            return;
        }
        reject(item.rejected());
        Batch batch = item.value();
        if (batch != null) {
            rows += batch.size();
            outlet.add(batch);
        }
    }

    private void end(@Nullable SchemasException failure, Tally.@Nullable Result result) {
        ended = true;
        close();
        Map<Integer, Totals> steps = new HashMap<>();
        for (int i = 0; i < links.size(); i++) {
            Link link = links.get(i);
            Totals all = Totals.of(execution.counts(nodes.get(i)));
            if (link.step() != Link.PLUMBING) {
                steps.merge(
                        link.step(),
                        new Totals(
                                link.last() ? all.out() : 0, all.rejected(), all.unmatchedLeft(), all.unmatchedRight()),
                        Totals::plus);
            }
        }
        Tally tally = new Tally(index, steps, Usage.of(execution.workers()), rows, rejected, firstBad, failure, result);
        stage.tallies().add(new Tallies.Ending(tally, sent));
    }

    private void close() {
        Exit.Outlet open = outlet;
        Failures.runAll(
                open == null ? List.<Runnable>of(execution::close) : List.<Runnable>of(open::close, execution::close));
    }
}
