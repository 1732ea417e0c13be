package dev.schemas.internal.operator;

import static java.util.Objects.requireNonNull;

import dev.schemas.batch.Batch;
import dev.schemas.internal.engine.ChainedFeed;
import dev.schemas.internal.engine.Item;
import dev.schemas.internal.engine.Operator;
import dev.schemas.internal.engine.OrderedFeed;
import dev.schemas.internal.engine.Pipe;
import dev.schemas.internal.engine.Rejected;
import dev.schemas.internal.engine.Reservation;
import dev.schemas.internal.engine.Run;
import dev.schemas.internal.engine.ScanFeed;
import dev.schemas.internal.engine.SharedRun;
import dev.schemas.internal.engine.StepCounts;
import dev.schemas.internal.engine.Workers;
import dev.schemas.internal.plan.Aggregate;
import dev.schemas.internal.plan.Custom;
import dev.schemas.internal.plan.Demands;
import dev.schemas.internal.plan.Explode;
import dev.schemas.internal.plan.Filter;
import dev.schemas.internal.plan.Join;
import dev.schemas.internal.plan.Numbered;
import dev.schemas.internal.plan.Pick;
import dev.schemas.internal.plan.Plan;
import dev.schemas.internal.plan.Project;
import dev.schemas.internal.plan.Read;
import dev.schemas.internal.plan.Sort;
import dev.schemas.internal.plan.Union;
import dev.schemas.internal.plan.Unique;
import dev.schemas.internal.plan.Windowed;
import dev.schemas.internal.plan.Zip;
import dev.schemas.internal.term.Term;
import dev.schemas.io.Scan;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns plan nodes into pipes. A step that needs all its input, such as a sort, consumes it while it is opened. */
public final class Execution implements AutoCloseable {
    private final Workers workers;
    private final Demands demands;
    private final Function<Read, Scan> scans;
    private final Consumer<List<Rejected>> rejects;
    private final IdentityHashMap<Plan, StepCounts> counts = new IdentityHashMap<>();
    private final Map<Plan, SharedRun> shared = Collections.synchronizedMap(new IdentityHashMap<>());
    /** The pipes that were built ahead of the one step that opens each. */
    private final Map<Plan, Pipe> ahead = Collections.synchronizedMap(new IdentityHashMap<>());

    private final IdentityHashMap<Plan, Object> openLocks = new IdentityHashMap<>();
    private final List<ScanFeed> feeds = new CopyOnWriteArrayList<>();

    /** Prepares a job. After each result that is consumed, {@code rejects} gets its bad rows, if any, and may throw. */
    public Execution(Workers workers, Demands demands, Function<Read, Scan> scans, Consumer<List<Rejected>> rejects) {
        this.workers = workers;
        this.demands = demands;
        this.scans = scans;
        this.rejects = rejects;
        for (Plan plan : demands.steps()) {
            counts.put(plan, new StepCounts(plan.step()));
            openLocks.put(plan, new Object());
        }
    }

    public Workers workers() {
        return workers;
    }

    public StepCounts counts(Plan plan) {
        return requireNonNull(counts.get(plan));
    }

    Demands.Demand demand(Plan plan) {
        return demands.of(plan);
    }

    /** Returns about what share of all sources has been read. */
    public double progress() {
        return feeds.stream().mapToDouble(ScanFeed::progress).sum()
                / (double)
                        demands.steps().stream().filter(Read.class::isInstance).count();
    }

    /** Opens the pipe that gives a step's rows. */
    public Pipe open(Plan plan) {
        if (demands.of(plan).consumers() == 1) {
            Pipe built = ahead.remove(plan);
            return built != null ? built : buildInLoop(plan);
        }
        synchronized (requireNonNull(openLocks.get(plan))) {
            SharedRun run = shared.get(plan);
            if (run == null) {
                run = new SharedRun(start(buildInLoop(plan)), plan.rowType(), workers);
                shared.put(plan, run);
            }
            return Pipe.of(run.feed(), counts(plan));
        }
    }

    /** Builds a run of steps from its first, since by recursion thousands would not fit the stack. */
    private Pipe buildInLoop(Plan last) {
        Deque<Plan> earlier = new ArrayDeque<>();
        Plan step = last;
        while (step.chains() && demand(step.inputs().get(0)).consumers() == 1) {
            step = step.inputs().get(0);
            earlier.push(step);
        }
        earlier.forEach(plan -> ahead.put(plan, build(plan).counted()));
        return build(last).counted();
    }

    private Pipe build(Plan plan) {
        if (plan instanceof Read read) {
            ScanFeed feed = new ScanFeed(scans.apply(read).splits(), workers);
            feeds.add(feed);
            return Pipe.of(feed, counts(plan));
        } else if (plan instanceof Filter filter) {
            return streaming(plan, RowOperators.filter(filter, demand(plan).columns()));
        } else if (plan instanceof Project project) {
            return streaming(plan, RowOperators.project(project, demand(plan).columns()));
        } else if (plan instanceof Custom custom) {
            return streaming(plan, custom.function()::apply);
        } else if (plan instanceof Explode explode) {
            return streaming(plan, new ExplodeOperator(explode, demand(plan).columns()));
        } else if (plan instanceof Pick pick) {
            return ordered(plan, open(pick.input()), PickOperator.of(pick, workers));
        } else if (plan instanceof Numbered numbered) {
            return ordered(plan, open(numbered.input()), RowOperators.numbering());
        } else if (plan instanceof Unique unique) {
            return Pipe.of(new UniqueOperator(unique, this), counts(plan));
        } else if (plan instanceof Join join) {
            return JoinOperator.open(join, this);
        } else if (plan instanceof Aggregate aggregate) {
            return AggregateOperator.open(aggregate, this);
        } else if (plan instanceof Sort sort) {
            return SortOperator.open(sort, this);
        } else if (plan instanceof Windowed windowed) {
            return WindowOperator.open(windowed, this);
        }
        return plan instanceof Zip zip
                ? Pipe.of(new ZipFeed(zip, this), counts(plan))
                : inTurn(plan, ((Union) plan).inputs().stream().map(input -> () -> open(input)));
    }

    private Pipe streaming(Plan plan, Operator operator) {
        return open(plan.inputs().get(0)).then(counts(plan), operator);
    }

    /** Opens an input of {@code user}, with the values of some terms as further columns. */
    Pipe openWith(Plan user, Plan input, List<Term> terms) {
        return open(input).then(counts(user), RowOperators.append(input.rowType(), terms));
    }

    /** Returns the rows of several pipes, each opened when the one before it has ended, as those of one step. */
    Pipe inTurn(Plan plan, Stream<Supplier<Pipe>> pipes) {
        return Pipe.of(new ChainedFeed(pipes.iterator(), workers), counts(plan));
    }

    private Pipe ordered(Plan plan, Pipe input, OrderedFeed.Step step) {
        return Pipe.of(new OrderedFeed(start(input), step), counts(plan));
    }

    Run<Batch> start(Pipe pipe) {
        return workers.start(pipe, (batch, unused) -> batch);
    }

    Reservation reserve(Plan plan) {
        return new Reservation(workers.memory(), plan.step());
    }

    /** Returns a run's next value, or null at its end. Its bad rows count from here on. */
    public <R> @Nullable R next(Run<R> run) {
        for (Item<R> item = run.next(); item != null; item = run.next()) {
            rejects.accept(item.rejected());
            if (item.value() != null) {
                return item.value();
            }
        }
        return null;
    }

    /** Runs a pipe to its end, and hands its values to {@code consumer} in order, on this thread. */
    public <R> void drain(Pipe pipe, Run.Finisher<R> finisher, Consumer<? super R> consumer) {
        try (Run<R> run = workers.start(pipe, finisher)) {
            for (R value = next(run); value != null; value = next(run)) {
                consumer.accept(value);
            }
        }
    }

    /** Stops the threads and closes every file. */
    @Override
    public void close() {
        workers.close();
    }
}
