package dev.schemas.spark;

import dev.schemas.internal.aggregate.Aggregator;
import dev.schemas.internal.function.Comparisons;
import dev.schemas.internal.plan.Aggregate;
import dev.schemas.internal.plan.Filter;
import dev.schemas.internal.plan.Join;
import dev.schemas.internal.plan.Pick;
import dev.schemas.internal.plan.Plan;
import dev.schemas.internal.plan.Project;
import dev.schemas.internal.plan.Sort;
import dev.schemas.internal.plan.SortKeys;
import dev.schemas.internal.plan.Union;
import dev.schemas.internal.plan.Unique;
import dev.schemas.internal.plan.Windowed;
import dev.schemas.internal.term.Literals;
import dev.schemas.internal.term.Output;
import dev.schemas.internal.term.Term;
import dev.schemas.type.Comparison;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The steps for which rows of one key must meet. Within a key, they arrive in the order of the input. */
record ByKey(Steps steps, Stages stages, int partitions, long broadcastBytes) {
    /** Each task aggregates its own rows, and only the states travel, unless those would hold all the values anyway. */
    Rows aggregate(Aggregate plan, Rows input) {
        int keys = plan.keys().size();
        boolean raw = plan.aggregators().stream().anyMatch(Aggregator::holdsAllValues);
        Plan first = raw
                ? new Project(
                        plan.step(),
                        input.node(),
                        plan.terms().stream()
                                .map(term -> Output.named("value", term))
                                .toList())
                : plan;
        RowType sent = first.rowType();
        Rows partial = input.then(Link.part(first, steps.index(plan))).using(Plan.all(sent));
        Rows met = keys == 0
                ? stages.single(partial)
                : stages.packing()
                        .read(stages.scatter(
                                partial,
                                new Route.ByHash(0, keys, Route.Nulls.HASHED, partitions),
                                IntStream.range(0, sent.size())));
        List<Term> columns = Output.terms(Output.identity(sent));
        List<Aggregator> aggregators = IntStream.range(keys, sent.size())
                .mapToObj(i -> {
                    Aggregator own = plan.aggregators().get(i - keys);
                    return raw
                            ? new Aggregator(columns.get(i), own.stateType(), own.order(), own.accumulators())
                            : own.merging(columns.get(i));
                })
                .toList();
        return met.then(Link.result(
                new Aggregate(
                        plan.step(), met.node(), List.copyOf(columns.subList(0, keys)), aggregators, plan.rowType()),
                steps.index(plan)));
    }

    /** The right side is shuffled first. If it turns out small, each task of the left reads all of it and the left stays. */
    List<Task> join(Join plan, Rows left, Rows right) {
        Link link = steps.result(plan);
        Shuffle rightRows = scatter(plan, right, plan.rightKeys());
        if (!plan.kind().keepsUnmatchedRight()
                && (rightRows.bytes() <= broadcastBytes || plan.rightKeys().isEmpty())) {
            Rows whole = rightRows.whole();
            Task all = (left.tasks().size() > stages.packing().cores() ? inOnePiece(whole) : whole)
                    .tasks()
                    .get(0);
            return left.tasks().stream()
                    .map(task -> Task.of(List.of(task, all), link))
                    .toList();
        }
        Shuffle leftRows = scatter(plan, left, plan.leftKeys());
        List<Packing.Range> ranges = stages.packing().ranges(leftRows, rightRows);
        List<Task> lefts = leftRows.read(ranges).tasks();
        List<Task> rights = rightRows.read(ranges).tasks();
        return IntStream.range(0, ranges.size())
                .mapToObj(i -> Task.of(List.of(lefts.get(i), rights.get(i)), link))
                .toList();
    }

    /** Spares each of many tasks a fetch from every task that wrote the rows. */
    private Rows inOnePiece(Rows single) {
        return stages.run(single, Hold.of(single))
                .shuffle(single.type(), single.used())
                .whole();
    }

    private Shuffle scatter(Join plan, Rows side, List<Term> keys) {
        int width = side.type().size();
        return stages.scatter(
                side.append(keys, plan, steps.index(plan)),
                new Route.ByHash(width, width + keys.size(), Route.Nulls.SPREAD, partitions),
                IntStream.range(0, width));
    }

    /** Rows that have an order are tagged with their place, and sent back to it with their new column. */
    Rows window(Windowed plan, Rows input) {
        if (plan.partition().isEmpty()) {
            return stages.single(input).then(steps.result(plan));
        }
        int width = input.type().size();
        Rows keyed = input.append(plan.terms(), plan, steps.index(plan));
        Route byPartition = new Route.ByHash(width, width + plan.partition().size(), Route.Nulls.HASHED, partitions);
        if (!plan.isOrdered()) {
            return stages.packing()
                    .read(stages.scatter(keyed, byPartition, IntStream.range(0, width)))
                    .then(steps.result(plan));
        }
        Rows met = stages.packing()
                .read(stages.scatter(
                        keyed.tagged(),
                        byPartition,
                        IntStream.concat(
                                IntStream.range(0, width),
                                IntStream.of(keyed.type().size()))));
        Rows computed = met.then(Link.part(
                new Windowed(
                        met.node(),
                        plan.partition(),
                        plan.order(),
                        plan.argument(),
                        plan.look(),
                        with(met.type(), plan.rowType().field(width))),
                steps.index(plan)));
        Rows back = stages.packing()
                .read(stages.scatter(
                        computed,
                        new Route.Back(width, input.tasks().size()),
                        IntStream.concat(IntStream.range(0, width), IntStream.of(width + 1, width))));
        Rows sorted = back.then(Link.plumbing(new Sort(
                back.node(), new SortKeys(List.of(Term.Column.of(back.type(), width + 1)), List.of(false)))));
        return sorted.then(Link.result(sorted.firstColumns(width + 1), steps.index(plan)));
    }

    /**
     * The rows stay where they are, and only their keys travel. Each task gets back those of its keys that an earlier task
     * has too, and checks its rows after them, so it finds the very duplicates that one pass would, in their order.
     */
    List<Task> unique(Unique plan, Rows input) {
        Rows held = stages.hold(input);
        Link whole = steps.result(plan);
        if (held.isSingle()) {
            return held.then(whole).tasks();
        }
        List<Task> earlier = keysOfEarlierTasks(plan, held).tasks();
        Link both = Link.plumbing(new Union(List.of(held.node(), held.node()), held.type()));
        Link check = Link.part(plan, steps.index(plan));
        return IntStream.range(0, earlier.size())
                .mapToObj(i -> Task.of(List.of(earlier.get(i), held.tasks().get(i)), both)
                        .then(check)
                        .then(Link.result(
                                new Pick(
                                        plan.step(),
                                        held.node(),
                                        new Pick.Range(earlier.get(i).size(), Long.MAX_VALUE)),
                                steps.index(plan))))
                .toList();
    }

    private Rows keysOfEarlierTasks(Unique plan, Rows held) {
        Stages quiet = stages.quiet();
        int width = held.type().size();
        Rows firsts = held.using(Plan.plus(new BitSet(), 0, plan.key()))
                .then(Link.plumbing(new Unique(held.node(), plan.key(), plan.rule(), false)))
                .tagged()
                .append(plan.key(), plan, Link.PLUMBING);
        Rows met = stages.packing()
                .read(quiet.scatter(
                        firsts,
                        new Route.ByHash(width + 1, firsts.type().size(), Route.Nulls.DROPPED, partitions),
                        IntStream.rangeClosed(0, width)));
        Rows counted = met.then(Link.plumbing(new Windowed(
                met.node(),
                plan.key(),
                new SortKeys(List.of(), List.of()),
                Literals.of(0),
                new Windowed.RowNumber(),
                with(met.type(), Field.required("holder", Scalar.INT64)))));
        Term later = Comparisons.compare(Comparison.GT, Term.Column.of(counted.type(), width + 1), Literals.of(1L));
        return quiet.scatter(
                        counted.then(Link.plumbing(new Filter(plan.step(), counted.node(), later))),
                        new Route.Back(width, held.tasks().size()),
                        IntStream.range(0, width))
                .each();
    }

    private static RowType with(RowType type, Field last) {
        return new RowType(
                Stream.concat(type.fields().stream(), Stream.of(last)).toList());
    }
}
