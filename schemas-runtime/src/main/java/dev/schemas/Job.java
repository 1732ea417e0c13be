package dev.schemas;

import dev.schemas.batch.Batch;
import dev.schemas.error.SchemasException;
import dev.schemas.error.ValidationException;
import dev.schemas.file.FileSink;
import dev.schemas.file.Locations;
import dev.schemas.internal.job.Destinations;
import dev.schemas.internal.job.JobRun;
import dev.schemas.internal.job.Results;
import dev.schemas.internal.job.Settings;
import dev.schemas.internal.plan.Demands;
import dev.schemas.io.Sink;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Writes that succeed or fail together, and the settings under which flows run. A job is immutable: each method returns
 * a new one. A flow that several writes share is read once.
 */
public final class Job {
    private final Settings settings;
    private final List<JobRun.Write> writes;

    private Job(Settings settings, List<JobRun.Write> writes) {
        this.settings = settings;
        this.writes = writes;
    }

    /** Returns a job with no writes, which uses all cores and up to half of the heap, and fails at the first bad row. */
    public static Job create() {
        return new Job(Settings.defaults(), List.of());
    }

    /** Adds a write, which {@link #run} stages after those that were added before it. */
    public Job write(Flow<?> flow, Sink sink) {
        JobRun.Write write = new JobRun.Write(flow.plan(), flow.shape().rowType(), sink);
        return new Job(
                settings, Stream.concat(writes.stream(), Stream.of(write)).toList());
    }

    /** Writes a file in the format that its extension names. */
    public Job write(Flow<?> flow, String location) {
        return write(flow, FileSink.of(location));
    }

    public Job write(Flow<?> flow, Path path) {
        return write(flow, Locations.of(path));
    }

    /** Runs the job on another engine, such as {@code SparkEngine.of(session)}, rather than in this process. */
    public Job on(Engine engine) {
        return new Job(settings.withEngine(engine), writes);
    }

    /** Sets how many threads work at once. The default is one for each core. */
    public Job threads(int threads) {
        require(threads > 0, "a job needs at least one thread");
        return new Job(settings.withThreads(threads), writes);
    }

    /** Sets how many bytes sorts, groups, joins and writers may hold together. */
    public Job memory(long bytes) {
        require(bytes > 0, "a job needs some memory");
        return new Job(settings.withMemory(bytes), writes);
    }

    /** Sets bad rows aside instead of failing at the first. They are written even if the job fails. */
    public Job rejects(Sink sink) {
        return new Job(settings.withRejects(sink), writes);
    }

    public Job rejects(String location) {
        return rejects(FileSink.of(location));
    }

    public Job rejects(Path path) {
        return rejects(Locations.of(path));
    }

    /**
     * Fails the job at once when more rows than this are rejected. With neither this nor {@link #rejectRatio}, the
     * budget is 1% of a source's rows, and at least 10. With both, each applies.
     */
    public Job rejectBudget(long rows) {
        require(rows >= 0, "a reject budget cannot be negative");
        return new Job(settings.withBudget(settings.budget().withRows(rows)), writes);
    }

    /** Fails the job, before it commits, if more than this share of a source's rows are rejected. */
    public Job rejectRatio(double ratio) {
        require(ratio >= 0 && ratio <= 1, "a reject ratio is from 0 to 1");
        return new Job(settings.withBudget(settings.budget().withRatio(ratio)), writes);
    }

    /** Tells a listener how far the job has come, up to ten times a second and at the end, on one thread at a time. */
    public Job onProgress(Consumer<Progress> listener) {
        return new Job(settings.withListener(listener), writes);
    }

    /** Stops the job, with nothing committed, once a condition holds. Interrupting the calling thread does the same. */
    public Job cancelWhen(BooleanSupplier cancelled) {
        return new Job(settings.withCancelled(cancelled), writes);
    }

    /** Reads every row and column, even where the plan shows that some are not needed. */
    public Job unoptimized() {
        return new Job(settings.withOptimize(false), writes);
    }

    /**
     * Compares the plan with the real headers, footers and tables of all sources and sinks. It changes nothing.
     *
     * @throws SchemasException listing every problem
     */
    public void check() {
        start(Destinations.share(writes)).close();
    }

    /** Checks the job, stages all its writes and then commits them. */
    public Report run() {
        List<JobRun.Write> joined = Destinations.share(writes);
        try (JobRun run = start(joined)) {
            return run.write(joined);
        }
    }

    private JobRun start(List<JobRun.Write> joined) {
        require(!writes.isEmpty(), "the job has nothing to write; add a write(flow, sink)");
        return JobRun.start(
                settings,
                writes.stream().map(write -> Demands.Root.whole(write.plan())).toList(),
                joined);
    }

    /** Runs a flow under this job's settings, and returns its rows in a new list. */
    public <T> List<T> toList(Flow<T> flow) {
        List<List<T>> parts = new ArrayList<>();
        Results.objects(alone(), flow.plan(), flow.shape(), parts::add);
        List<T> all = new ArrayList<>(
                Math.toIntExact(parts.stream().mapToLong(List::size).sum()));
        parts.forEach(all::addAll);
        return all;
    }

    /** Runs a flow under this job's settings, and hands over its rows in order on this thread. */
    public <T> void forEach(Flow<T> flow, Consumer<? super T> action) {
        Results.objects(alone(), flow.plan(), flow.shape(), part -> part.forEach(action));
    }

    /** Runs a flow under this job's settings as its stream is consumed. Close a stream that is not read to its end. */
    public <T> Stream<T> stream(Flow<T> flow) {
        return Results.stream(alone(), flow.plan(), flow.shape());
    }

    /** Runs a flow under this job's settings, and counts its rows. */
    public long count(Flow<?> flow) {
        try (JobRun run = JobRun.start(alone(), List.of(new Demands.Root(flow.plan(), new BitSet())), List.of())) {
            return run.count(flow.plan());
        }
    }

    /** Runs a flow under this job's settings, and holds its rows in memory. */
    public <T> Table<T> collect(Flow<T> flow) {
        List<Batch> batches = new ArrayList<>();
        Results.drain(alone(), Demands.Root.whole(flow.plan()), (batch, rejects) -> batch, batches::add);
        return new Table<>(flow.plan().rowType(), batches, flow.shape());
    }

    private Settings alone() {
        require(writes.isEmpty(), "this job has writes, which only run() performs");
        return settings;
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new ValidationException(otherwise);
        }
    }
}
