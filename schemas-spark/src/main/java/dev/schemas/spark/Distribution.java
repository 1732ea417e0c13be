package dev.schemas.spark;

import static java.util.Objects.requireNonNull;

import dev.schemas.internal.plan.Aggregate;
import dev.schemas.internal.plan.Custom;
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
import java.util.IdentityHashMap;
import java.util.List;

/**
 * Spreads a job's steps over tasks. A step that looks at one row at a time extends the tasks of its input, and so does any
 * step whose input is a single task. The others first run a stage that brings together the rows that belong together.
 */
final class Distribution {
    private final Steps steps;
    private final Stages stages;
    private final Sources sources;
    private final ByKey byKey;
    private final ByPlace byPlace;
    private final ByOrder byOrder;
    private final IdentityHashMap<Plan, Rows> planned = new IdentityHashMap<>();

    Distribution(Steps steps, Stages stages, Sources sources, int partitions, long broadcastBytes) {
        this.steps = steps;
        this.stages = stages;
        this.sources = sources;
        this.byKey = new ByKey(steps, stages, partitions, broadcastBytes);
        this.byPlace = new ByPlace(steps, stages);
        this.byOrder = new ByOrder(steps, stages, partitions);
    }

    /** Runs the stages that a step needs, and returns the tasks that then give its rows. */
    Rows rowsOf(Plan root) {
        for (Plan plan : steps.all().subList(planned.size(), Math.max(planned.size(), steps.index(root) + 1))) {
            List<Rows> inputs = plan.inputs().stream()
                    .map(input -> requireNonNull(planned.get(input)))
                    .map(input -> steps.isSerial(plan) ? stages.single(input) : input)
                    .toList();
            Rows rows = Rows.of(plan.rowType(), steps.demand(plan).columns(), tasksOf(plan, inputs));
            planned.put(plan, steps.demand(plan).consumers() > 1 ? stages.hold(rows) : rows);
        }
        return requireNonNull(planned.get(root));
    }

    private List<Task> tasksOf(Plan plan, List<Rows> inputs) {
        if (plan instanceof Read read) {
            return sources.tasksOf(read);
        } else if (plan instanceof Join join) {
            return byKey.join(join, inputs.get(0), inputs.get(1));
        } else if (plan instanceof Union && !steps.isSerial(plan)) {
            Link link = Link.result(new Union(List.of(plan), plan.rowType()), steps.index(plan));
            return inputs.stream()
                    .flatMap(input -> input.then(link).tasks().stream())
                    .toList();
        } else if (inputs.stream().allMatch(Rows::isSingle)) {
            return List.of(
                    Task.of(inputs.stream().map(input -> input.tasks().get(0)).toList(), steps.result(plan)));
        }
        Rows input = inputs.get(0);
        if (plan instanceof Filter || plan instanceof Project || plan instanceof Custom || plan instanceof Explode) {
            return input.then(steps.result(plan)).tasks();
        } else if (plan instanceof Aggregate aggregate) {
            return byKey.aggregate(aggregate, input).tasks();
        } else if (plan instanceof Windowed windowed) {
            return byKey.window(windowed, input).tasks();
        } else if (plan instanceof Unique unique) {
            return byKey.unique(unique, input);
        } else if (plan instanceof Sort sort) {
            return byOrder.sort(sort, input).tasks();
        } else if (plan instanceof Pick pick) {
            return byPlace.pick(pick, input);
        } else if (plan instanceof Numbered numbered) {
            return byPlace.number(numbered, input).tasks();
        }
        return byPlace.zip((Zip) plan, input, inputs.get(1));
    }
}
