package dev.schemas.internal.job;

import static java.util.Objects.requireNonNull;

import dev.schemas.Engine;
import dev.schemas.Progress;
import dev.schemas.Report;
import dev.schemas.error.JobException;
import dev.schemas.error.Messages;
import dev.schemas.error.SchemasException;
import dev.schemas.error.StorageException;
import dev.schemas.error.ValidationException;
import dev.schemas.internal.engine.Run;
import dev.schemas.internal.plan.Demands;
import dev.schemas.internal.plan.Plan;
import dev.schemas.internal.plan.Project;
import dev.schemas.internal.plan.Read;
import dev.schemas.io.Sink;
import dev.schemas.type.RowType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One run of a job, from its checks to its report. An engine's subclass computes and stages the rows; this class holds
 * what must not differ between engines: the reject budget, the order of commits, progress and the report. Closing a run
 * stops everything and aborts what is not committed.
 */
public abstract class JobRun implements AutoCloseable {
    private static final long PROGRESS_NANOS = 100_000_000;

    private final CheckedJob job;
    private long lastProgress = System.nanoTime();

    /** Rows on their way to a sink, which is told {@code rowType}. */
    public record Write(Plan plan, RowType rowType, Sink sink) {}

    /** A write of which only the commit is left. */
    public interface Staged {
        String name();

        /** Returns the rows that the sink has taken. */
        long rows();

        /** Returns the rows that it has refused. */
        long refused();

        void commit();
    }

    /** Results in their order. */
    @FunctionalInterface
    public interface Cursor<R> {
        /** Returns the next result, or null at the end. */
        @Nullable
        R next();
    }

    protected JobRun(CheckedJob job) {
        this.job = job;
    }

    /**
     * Checks a job, and hands it to its engine.
     *
     * @throws ValidationException listing every problem
     */
    public static JobRun start(Settings settings, List<Demands.Root> roots, List<Write> writes) {
        CheckedJob job = new CheckedJob(settings, roots, writes);
        Engine engine = settings.engine();
        return engine == null ? new LocalRun(job) : engine.start(job);
    }

    /** Computes and stages every write. */
    protected abstract List<? extends Staged> stage(List<Write> writes);

    /** Starts a plan whose batches go to the caller. */
    protected abstract <R> Cursor<R> open(Plan plan, Run.Finisher<R> finisher);

    /** Runs a plan for its bad rows and its counts alone. */
    protected abstract void exhaust(Plan plan);

    protected abstract Totals totals(Plan step);

    protected abstract Usage usage();

    /** Returns about what share of all sources has been read. */
    protected abstract double progress();

    /** Commits the reject sink, whether the job has failed or not. Only the first call acts. */
    protected abstract void publishRejects();

    /**
     * Checks that the job should go on.
     *
     * @throws JobException if it was cancelled
     */
    protected abstract void checkAlive();

    @Override
    public abstract void close();

    /** Starts a plan. Its results end once all are taken and the rejects are within their budget. */
    final <R> Cursor<R> results(Plan plan, Run.Finisher<R> finisher) {
        Cursor<R> cursor = open(plan, finisher);
        return () -> {
            R value = cursor.next();
            if (value == null) {
                end(List.of());
            }
            return value;
        };
    }

    /** Runs a plan, and returns the number of its rows. */
    public final long count(Plan plan) {
        exhaust(plan);
        end(List.of());
        return totals(plan).out();
    }

    /** Stages every write, and then commits them in turn. */
    public final Report write(List<Write> sinks) {
        List<? extends Staged> writes = stage(sinks);
        end(writes);
        checkAlive();
        List<String> committed = new ArrayList<>();
        for (Staged write : writes) {
            try {
                write.commit();
            } catch (SchemasException e) {
                throw committed.isEmpty()
                        ? e
                        : new StorageException(e.getMessage() + "; already committed: " + Messages.list(committed), e);
            }
            committed.add(write.name());
        }
        return report(writes);
    }

    /** Tells the job's listener how far it has come, unless it has just been told. */
    protected final void tellProgress() {
        if (job.settings().listener() != null) {
            tell(false);
        }
    }

    private synchronized void tell(boolean done) {
        long now = System.nanoTime();
        Consumer<Progress> listener = job.settings().listener();
        if (listener != null && (done || now - lastProgress >= PROGRESS_NANOS)) {
            lastProgress = now;
            listener.accept(new Progress(rowsRead(), job.ledger().count(), done ? 1 : progress(), job.elapsed()));
        }
    }

    private long rowsRead() {
        return job.reads().stream().mapToLong(this::rowsRead).sum();
    }

    private long rowsRead(Read read) {
        Totals totals = totals(read);
        return totals.out() + totals.rejected();
    }

    /** Holds each source's rejects against its own rows, and those of steps with several sources against all rows. */
    private void end(List<? extends Staged> writes) {
        IdentityHashMap<Plan, Plan> feeder = new IdentityHashMap<>();
        IdentityHashMap<Plan, Long> rejected = new IdentityHashMap<>();
        IdentityHashMap<Plan, Long> mostRows = new IdentityHashMap<>();
        for (Plan plan : job.demands().steps()) {
            feeder.put(
                    plan,
                    plan.inputs().size() == 1
                            ? requireNonNull(feeder.get(plan.inputs().get(0)))
                            : plan);
            rejected.merge(feeder.get(plan), totals(plan).rejected(), Long::sum);
            mostRows.merge(feeder.get(plan), totals(plan).out(), Math::max);
        }
        long all = rowsRead();
        for (Plan plan : job.demands().steps()) {
            job.ledger()
                    .judge(
                            plan instanceof Read read ? read.source().name() : plan.step(),
                            plan instanceof Read read ? rowsRead(read) : all,
                            mostRows.getOrDefault(plan, 0L),
                            rejected.getOrDefault(plan, 0L));
        }
        writes.forEach(write ->
                job.ledger().judge(write.name(), write.rows() + write.refused(), write.rows(), write.refused()));
        publishRejects();
        tell(true);
    }

    private Report report(List<? extends Staged> writes) {
        List<Report.SourceSummary> sources = job.reads().stream()
                .map(read -> new Report.SourceSummary(
                        read.source().name(),
                        rowsRead(read),
                        job.scan(read).ignoredColumns(),
                        job.scan(read).absentFields()))
                .toList();
        Stream<Report.StepSummary> refusals = writes.stream()
                .filter(write -> write.refused() > 0)
                .map(write -> new Report.StepSummary(
                        "write", write.rows() + write.refused(), write.rows(), write.refused(), 0, 0));
        Usage usage = usage();
        return new Report(
                sources,
                Stream.concat(reported().map(this::summary), refusals).toList(),
                writes.stream()
                        .map(write -> new Report.SinkSummary(write.name(), write.rows()))
                        .toList(),
                usage.skippedLines(),
                usage.peakMemory(),
                usage.spilledBytes(),
                job.elapsed());
    }

    /** Leaves out the projections that only arrange columns before or after the main node of their verb. */
    private Stream<Plan> reported() {
        Set<Plan> auxiliary = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Plan plan : job.demands().steps()) {
            for (Plan input : plan.inputs()) {
                if (plan.step().equals(input.step()) && (plan instanceof Project) != (input instanceof Project)) {
                    auxiliary.add(plan instanceof Project ? plan : input);
                }
            }
        }
        return job.demands().steps().stream()
                .filter(plan -> !auxiliary.contains(plan) || totals(plan).rejected() > 0);
    }

    private Report.StepSummary summary(Plan plan) {
        Totals totals = totals(plan);
        long in = plan instanceof Read read
                ? rowsRead(read)
                : plan.inputs().stream().mapToLong(input -> totals(input).out()).sum();
        return new Report.StepSummary(
                plan.step(), in, totals.out(), totals.rejected(), totals.unmatchedLeft(), totals.unmatchedRight());
    }
}
