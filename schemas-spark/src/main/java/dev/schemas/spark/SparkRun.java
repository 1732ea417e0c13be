package dev.schemas.spark;

import dev.schemas.batch.Batch;
import dev.schemas.batch.Rejects;
import dev.schemas.error.Problems;
import dev.schemas.internal.engine.Failures;
import dev.schemas.internal.engine.Run;
import dev.schemas.internal.engine.Workers;
import dev.schemas.internal.job.CheckedJob;
import dev.schemas.internal.job.JobRun;
import dev.schemas.internal.job.RejectColumns;
import dev.schemas.internal.job.Settings;
import dev.schemas.internal.job.Totals;
import dev.schemas.internal.job.Usage;
import dev.schemas.internal.plan.Plan;
import dev.schemas.internal.plan.Read;
import dev.schemas.io.Interrupts;
import dev.schemas.io.Sink;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.SparkContext;
import org.jspecify.annotations.Nullable;

/** Runs a job on Spark. The driver plans, counts and commits; executors read, compute and stage. */
final class SparkRun extends JobRun {
    private final Settings settings;
    private final Workers driver;
    private final Steps steps;
    private final SparkJobs jobs;
    private final Books books;
    private final Stages stages;
    private final Distribution distribution;
    private final List<SharedWrite> writes = new ArrayList<>();
    private @Nullable SharedWrite rejects;

    SparkRun(CheckedJob job, SparkContext spark, int partitions, long taskBytes, long broadcastBytes) {
        super(job);
        this.settings = job.settings();
        this.steps = new Steps(job.demands());
        requirePortable(job, steps);
        this.driver = settings.workers();
        this.jobs = new SparkJobs(spark);
        this.books = new Books(job.ledger());
        this.stages = new Stages(
                spark, settings, jobs, books, new Packing(taskBytes, spark::defaultParallelism), steps.zipped(), () -> {
                    checkAlive();
                    tellProgress();
                });
        this.distribution = new Distribution(
                steps, stages, new Sources(job, steps, stages, books, driver), partitions, broadcastBytes);
    }

    private static void requirePortable(CheckedJob job, Steps steps) {
        Problems problems = new Problems();
        for (Plan plan : steps.all()) {
            if (plan instanceof Read read) {
                job.scan(read).splits().stream()
                        .filter(split -> !Sources.isInMemory(split) && !(split instanceof DatasetSource.Whole))
                        .limit(1)
                        .forEach(split -> problems.check(() -> Shipping.require(
                                read.source().name(),
                                split,
                                "read files or by a JDBC URL, or collect() the rows first")));
            } else {
                problems.check(() -> Shipping.require(
                        plan.step() + " (step " + (steps.index(plan) + 1) + " of the job)",
                        steps.result(plan),
                        "make that Serializable, or copy what the lambda needs of it into a local variable"));
            }
        }
        problems.raise();
    }

    @Override
    protected List<? extends Staged> stage(List<Write> sinks) {
        beginRejects();
        if (sinks.size() == 1 && sinks.get(0).sink() instanceof DatasetSink dataset) {
            return List.of(
                    dataset.take(stages.hold(distribution.rowsOf(sinks.get(0).plan()))));
        }
        sinks.forEach(write -> writes.add(SharedWrite.begin(write.sink(), write.rowType(), driver)));
        for (int i = 0; i < sinks.size(); i++) {
            writes.get(i).stage(distribution.rowsOf(sinks.get(i).plan()), stages);
        }
        jobs.awaitKilledTasks();
        writes.forEach(SharedWrite::gather);
        return writes;
    }

    @Override
    protected <R> Cursor<R> open(Plan plan, Run.Finisher<R> finisher) {
        beginRejects();
        Fetch batches = new Fetch(stages.hold(distribution.rowsOf(plan)), stages);
        return () -> {
            checkAlive();
            Batch batch = batches.next();
            return batch == null ? null : finisher.finish(batch, Rejects.THROW);
        };
    }

    @Override
    protected void exhaust(Plan plan) {
        beginRejects();
        stages.run(distribution.rowsOf(plan), new Exit.Nowhere());
    }

    @Override
    protected Totals totals(Plan step) {
        return books.totals(steps.index(step));
    }

    @Override
    protected Usage usage() {
        return books.usage();
    }

    @Override
    protected double progress() {
        return books.progress();
    }

    @Override
    protected void checkAlive() {
        driver.checkAlive();
    }

    /** With a context of their own, the rejects share no transaction with writes that may yet fail. */
    private void beginRejects() {
        Sink sink = settings.rejects();
        rejects = sink == null ? null : SharedWrite.begin(sink, RejectColumns.TYPE, settings.workers());
    }

    @Override
    protected void publishRejects() {
        SharedWrite open = rejects;
        rejects = null;
        if (open != null) {
            Interrupts.despite(() -> {
                try (open) {
                    open.stage(books.rejects(), stages.forRejects());
                    jobs.awaitKilledTasks();
                    open.gather();
                    open.commit();
                }
            });
        }
    }

    @Override
    public void close() {
        List<Runnable> actions = new ArrayList<>();
        if (!writes.isEmpty()) {
            actions.add(jobs::awaitKilledTasks);
        }
        writes.forEach(write -> actions.add(write::close));
        actions.addAll(List.of(this::publishRejects, driver::close));
        Failures.runAll(actions);
    }
}
