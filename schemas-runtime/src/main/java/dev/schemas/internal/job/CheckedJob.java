package dev.schemas.internal.job;

import static java.util.Objects.requireNonNull;

import dev.schemas.error.Problems;
import dev.schemas.error.ValidationException;
import dev.schemas.internal.engine.Failures;
import dev.schemas.internal.plan.Demands;
import dev.schemas.internal.plan.Plan;
import dev.schemas.internal.plan.Read;
import dev.schemas.io.Scan;
import dev.schemas.io.Sink;
import java.time.Duration;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A job whose plans have been compared with their real sources and sinks. It holds nothing open, and has changed nothing. */
public final class CheckedJob {
    private final long started = System.nanoTime();
    private final Settings settings;
    private final Demands demands;
    private final RejectLedger ledger;
    private final IdentityHashMap<Plan, Scan> scans = new IdentityHashMap<>();

    /**
     * Checks a job.
     *
     * @throws ValidationException listing every problem
     */
    CheckedJob(Settings settings, List<Demands.Root> roots, List<JobRun.Write> writes) {
        DryRun.refuseRun();
        this.settings = settings;
        this.demands = new Demands(roots, settings.level());
        this.ledger = new RejectLedger(settings);
        Problems problems = new Problems();
        for (Read read : reads()) {
            problems.check(() -> scans.put(
                    read, Failures.at(read.source().name(), () -> read.source().plan(demands.request(read)))));
        }
        writes.forEach(write -> problems.check(() -> StagedWrite.check(write.sink(), write.rowType())));
        writes.forEach(write -> problems.check(() -> requireUnread(write.sink())));
        problems.check(() ->
                ledger.check(reads().stream().map(read -> read.source().name()).toList()));
        problems.check(() -> requireApart(
                Stream.concat(writes.stream().map(JobRun.Write::sink), Stream.ofNullable(settings.rejects()))
                        .toList()));
        problems.raise();
    }

    private void requireUnread(Sink sink) {
        if (reads().stream().anyMatch(read -> sink.disturbs(read.source()))) {
            throw new ValidationException(
                    sink.name()
                            + ": the job also reads here, and its own write could change what it reads; collect() the rows first, or write elsewhere");
        }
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

    public Settings settings() {
        return settings;
    }

    public Demands demands() {
        return demands;
    }

    public RejectLedger ledger() {
        return ledger;
    }

    public Scan scan(Read read) {
        return requireNonNull(scans.get(read));
    }

    public List<Read> reads() {
        return demands.steps().stream()
                .filter(Read.class::isInstance)
                .map(Read.class::cast)
                .toList();
    }

    Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - started);
    }
}
