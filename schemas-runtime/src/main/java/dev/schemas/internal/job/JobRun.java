package dev.schemas.internal.job;

import static java.util.Objects.requireNonNull;

import dev.schemas.Progress;
import dev.schemas.Report;
import dev.schemas.error.Messages;
import dev.schemas.error.Problems;
import dev.schemas.error.SchemasException;
import dev.schemas.error.StorageException;
import dev.schemas.error.ValidationException;
import dev.schemas.internal.engine.Failures;
import dev.schemas.internal.engine.Rejected;
import dev.schemas.internal.engine.Run;
import dev.schemas.internal.engine.StepCounts;
import dev.schemas.internal.engine.Workers;
import dev.schemas.internal.operator.Execution;
import dev.schemas.internal.plan.Demands;
import dev.schemas.internal.plan.Plan;
import dev.schemas.internal.plan.Read;
import dev.schemas.io.MemoryBudget;
import dev.schemas.io.Scan;
import dev.schemas.io.Sink;
import dev.schemas.type.RowType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run of a job, from its checks to its report. Closing it stops everything and aborts what is not committed. */
public final class JobRun implements AutoCloseable {
    private static final long PROGRESS_NANOS = 100_000_000;

    private final long started = System.nanoTime();
    private final Settings settings;
    private final Demands demands;
    private final IdentityHashMap<Plan, Scan> scans = new IdentityHashMap<>();
    private final RejectLedger ledger;
    private final Execution execution;
    private final List<StagedWrite<?>> writes = new CopyOnWriteArrayList<>();
    private long lastProgress = started;

    /** Rows on their way to a sink, which is told {@code rowType}. */
    public record Write(Plan plan, RowType rowType, Sink sink) {}

    /**
     * Compares the plans with their real sources and sinks. Nothing is left open, or changed.
     *
     * @throws ValidationException listing every problem
     */
    public JobRun(Settings settings, List<Demands.Root> roots, List<Write> sinks) {
        DryRun.refuseRun();
        this.settings = settings;
        this.demands = new Demands(
                roots,
                !settings.optimize()
                        ? Demands.Level.NOTHING
                        : settings.rejects() != null ? Demands.Level.ROWS : Demands.Level.ROWS_AND_COLUMNS);
        this.ledger = new RejectLedger(settings);
        Problems problems = new Problems();
        for (Read read : reads()) {
            problems.check(() -> scans.put(
                    read, Failures.at(read.source().name(), () -> read.source().plan(demands.request(read)))));
        }
        sinks.forEach(write -> problems.check(() -> StagedWrite.check(write.sink(), write.rowType())));
        problems.check(() ->
                ledger.check(reads().stream().map(read -> read.source().name()).toList()));
        problems.check(() ->
                requireApart(Stream.concat(sinks.stream().map(Write::sink), Stream.ofNullable(settings.rejects()))
                        .toList()));
        problems.raise();
        Workers workers = new Workers(settings.threads(), new MemoryBudget(settings.memory()), settings.cancelled());
        this.execution = new Execution(workers, demands, read -> requireNonNull(scans.get(read)), this::consumed);
    }

    private static void requireApart(List<Sink> sinks) {
        Set<Object> destinations = new HashSet<>();
        for (Sink sink : sinks) {
            if (!destinations.add(sink.destination())) {
                throw new ValidationException(
                        sink.name() + ": the job writes here twice; write the union of the flows once");
            }
        }
    }

    private List<Read> reads() {
        return demands.steps().stream()
                .filter(Read.class::isInstance)
                .map(Read.class::cast)
                .toList();
    }

    /** Starts a plan whose results the caller takes with {@link #next}. */
    public <R> Run<R> start(Plan plan, Run.Finisher<R> finisher) {
        ledger.open(execution.workers());
        return execution.workers().start(execution.open(plan), finisher);
    }

    /** Returns the next result, or null once all are taken and the rejects are within their budget. */
    public <R> @Nullable R next(Run<R> run) {
        R value = execution.next(run);
        if (value == null) {
            end();
        }
        return value;
    }

    /** Stages every write, and then commits them in turn. */
    public Report write(List<Write> sinks) {
        ledger.open(execution.workers());
        for (Write write : sinks) {
            StagedWrite<?> staged = StagedWrite.begin(write.sink(), write.rowType(), execution.workers());
            writes.add(staged);
            if (settings.rejects() != null) {
                staged.rejectTo(write.rowType(), ledger);
            }
            stage(write.plan(), staged);
        }
        end();
        execution.workers().checkAlive();
        List<String> committed = new ArrayList<>();
        for (StagedWrite<?> write : writes) {
            try {
                write.commit();
            } catch (SchemasException e) {
                throw committed.isEmpty()
                        ? e
                        : new StorageException(e.getMessage() + "; already committed: " + Messages.list(committed), e);
            }
            committed.add(write.name());
        }
        return report();
    }

    private <P> void stage(Plan plan, StagedWrite<P> write) {
        execution.<StagedWrite.Prepared<P>>drain(
                execution.open(plan), (batch, rejects) -> write.prepare(batch), write::append);
        write.finish();
    }

    private void consumed(List<Rejected> rejected) {
        if (!rejected.isEmpty()) {
            ledger.accept(rejected);
        }
        if (settings.listener() != null) {
            tell(false);
        }
    }

    private synchronized void tell(boolean done) {
        long now = System.nanoTime();
        Consumer<Progress> listener = settings.listener();
        if (listener != null && (done || now - lastProgress >= PROGRESS_NANOS)) {
            lastProgress = now;
            long read = reads().stream().mapToLong(this::rowsRead).sum();
            listener.accept(new Progress(
                    read, ledger.count(), done ? 1 : execution.progress(), Duration.ofNanos(now - started)));
        }
    }

    private long rowsRead(Read read) {
        return execution.counts(read).rowsOut() + execution.counts(read).rowsRejected();
    }

    /** Holds each source's rejects against its own rows, and those of steps with several sources against all rows. */
    private void end() {
        IdentityHashMap<Plan, Plan> feeder = new IdentityHashMap<>();
        IdentityHashMap<Plan, Long> rejected = new IdentityHashMap<>();
        IdentityHashMap<Plan, Long> mostRows = new IdentityHashMap<>();
        for (Plan plan : demands.steps()) {
            feeder.put(
                    plan,
                    plan.inputs().size() == 1
                            ? requireNonNull(feeder.get(plan.inputs().get(0)))
                            : plan);
            rejected.merge(feeder.get(plan), execution.counts(plan).rowsRejected(), Long::sum);
            mostRows.merge(feeder.get(plan), execution.counts(plan).rowsOut(), Math::max);
        }
        long all = reads().stream().mapToLong(this::rowsRead).sum();
        for (Plan plan : demands.steps()) {
            ledger.judge(
                    plan instanceof Read read ? read.source().name() : plan.step(),
                    plan instanceof Read read ? rowsRead(read) : all,
                    mostRows.getOrDefault(plan, 0L),
                    rejected.getOrDefault(plan, 0L));
        }
        writes.forEach(
                write -> ledger.judge(write.name(), write.rows() + write.refused(), write.rows(), write.refused()));
        ledger.publish();
        tell(true);
    }

    private Report report() {
        List<Report.SourceSummary> sources = reads().stream()
                .map(read -> {
                    Scan scan = requireNonNull(scans.get(read));
                    return new Report.SourceSummary(
                            read.source().name(), rowsRead(read), scan.ignoredColumns(), scan.absentFields());
                })
                .toList();
        List<Report.StepSummary> steps = demands.steps().stream()
                .map(plan -> {
                    StepCounts counts = execution.counts(plan);
                    long in = plan instanceof Read read
                            ? rowsRead(read)
                            : plan.inputs().stream()
                                    .mapToLong(input -> execution.counts(input).rowsOut())
                                    .sum();
                    return new Report.StepSummary(
                            plan.step(),
                            in,
                            counts.rowsOut(),
                            counts.rowsRejected(),
                            counts.unmatchedLeft().sum(),
                            counts.unmatchedRight().sum());
                })
                .toList();
        List<Report.SinkSummary> sinks = writes.stream()
                .map(write -> new Report.SinkSummary(write.name(), write.rows()))
                .toList();
        Workers workers = execution.workers();
        Stream<Report.StepSummary> refusals = writes.stream()
                .filter(write -> write.refused() > 0)
                .map(write -> new Report.StepSummary(
                        "write", write.rows() + write.refused(), write.rows(), write.refused(), 0, 0));
        return new Report(
                sources,
                Stream.concat(steps.stream(), refusals).toList(),
                sinks,
                workers.skippedLines(),
                workers.memory().peak(),
                workers.spilledBytes(),
                Duration.ofNanos(System.nanoTime() - started));
    }

    @Override
    public void close() {
        List<Runnable> actions = new ArrayList<>(List.of(execution::close, ledger::publish));
        writes.forEach(write -> actions.add(write::close));
        Failures.runAll(actions);
    }
}
