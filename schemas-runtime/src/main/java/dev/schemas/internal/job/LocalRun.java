package dev.schemas.internal.job;

import dev.schemas.internal.engine.Failures;
import dev.schemas.internal.engine.Rejected;
import dev.schemas.internal.engine.Run;
import dev.schemas.internal.operator.Execution;
import dev.schemas.internal.plan.Plan;
import dev.schemas.io.Interrupts;
import dev.schemas.io.Sink;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Runs a job on the threads of this process. */
final class LocalRun extends JobRun {
    private final @Nullable Sink rejectSink;
    private final RejectLedger ledger;
    private final Execution execution;
    private final List<StagedWrite<?>> writes = new CopyOnWriteArrayList<>();
    private final Object rejectLock = new Object();
    private @Nullable StagedWrite<?> rejects;

    LocalRun(CheckedJob job) {
        super(job);
        this.rejectSink = job.settings().rejects();
        this.ledger = job.ledger();
        this.execution = new Execution(job.settings().workers(), job.demands(), job::scan, this::consumed);
    }

    @Override
    protected List<StagedWrite<?>> stage(List<Write> sinks) {
        openRejects();
        for (Write write : sinks) {
            StagedWrite<?> staged = StagedWrite.begin(write.sink(), write.rowType(), execution.workers());
            writes.add(staged);
            if (rejectSink != null) {
                staged.output().rejectTo(write.rowType(), refused -> reject(List.of(refused)));
            }
            staged.output().addAll(execution, write.plan());
            staged.finish();
        }
        return writes;
    }

    @Override
    protected <R> Cursor<R> open(Plan plan, Run.Finisher<R> finisher) {
        openRejects();
        Run<R> run = execution.workers().start(execution.open(plan), finisher);
        return () -> execution.next(run);
    }

    @Override
    protected void exhaust(Plan plan) {
        openRejects();
        execution.drain(execution.open(plan), (batch, bad) -> null, nothing -> {});
    }

    @Override
    protected Totals totals(Plan step) {
        return Totals.of(execution.counts(step));
    }

    @Override
    protected Usage usage() {
        return Usage.of(execution.workers());
    }

    @Override
    protected double progress() {
        return execution.progress();
    }

    @Override
    protected void checkAlive() {
        execution.workers().checkAlive();
    }

    private void openRejects() {
        synchronized (rejectLock) {
            rejects =
                    rejectSink == null ? null : StagedWrite.begin(rejectSink, RejectColumns.TYPE, execution.workers());
        }
    }

    private void consumed(List<Rejected> rejected) {
        if (!rejected.isEmpty()) {
            reject(rejected);
        }
        tellProgress();
    }

    private void reject(List<Rejected> rejected) {
        synchronized (rejectLock) {
            List<Rejected> fresh = rejected.stream().filter(Rejected::count).toList();
            if (fresh.isEmpty()) {
                return;
            }
            StagedWrite<?> open = rejects;
            if (open != null) {
                Interrupts.despite(() -> open.output().add(RejectColumns.batchOf(fresh, ledger.count() + 1)));
            }
            ledger.add(fresh.get(0).row(), fresh.size());
        }
    }

    @Override
    protected void publishRejects() {
        synchronized (rejectLock) {
            StagedWrite<?> open = rejects;
            rejects = null;
            if (open != null) {
                Interrupts.despite(() -> {
                    try (open) {
                        // What a failed append has left is not whole, so the last run's rejects stay.
                        if (!open.output().isBroken()) {
                            open.finish();
                            open.commit();
                        }
                    }
                });
            }
        }
    }

    @Override
    public void close() {
        List<Runnable> actions = new ArrayList<>(List.of(execution::close, this::publishRejects));
        writes.forEach(write -> actions.add(write::close));
        Failures.runAll(actions);
    }
}
