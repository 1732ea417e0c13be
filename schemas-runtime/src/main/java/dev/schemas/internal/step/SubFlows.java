package dev.schemas.internal.step;

import dev.schemas.batch.Batch;
import dev.schemas.batch.EachValue;
import dev.schemas.batch.Faults;
import dev.schemas.batch.Origins;
import dev.schemas.error.BadRow;
import dev.schemas.error.Origin;
import dev.schemas.error.ValidationException;
import dev.schemas.internal.data.BatchSource;
import dev.schemas.internal.engine.Workers;
import dev.schemas.internal.key.Buckets;
import dev.schemas.internal.operator.Execution;
import dev.schemas.internal.plan.Custom;
import dev.schemas.internal.plan.Demands;
import dev.schemas.internal.plan.Explode;
import dev.schemas.internal.plan.Filter;
import dev.schemas.internal.plan.Plan;
import dev.schemas.internal.plan.Project;
import dev.schemas.internal.plan.Read;
import dev.schemas.internal.plan.Sort;
import dev.schemas.internal.term.Term;
import dev.schemas.io.MemoryBudget;
import dev.schemas.io.Scan;
import dev.schemas.type.ListType;
import dev.schemas.vector.ListBuilder;
import dev.schemas.vector.ListVector;
import dev.schemas.vector.Selections;
import dev.schemas.vector.StructVector;
import dev.schemas.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Runs a plan on the elements of each list in a column. */
final class SubFlows {
    private SubFlows() {}

    /**
     * Returns the lists that {@code result} gives.
     *
     * @param elements the step of {@code result} that stands for one list's elements
     */
    static Term apply(Term lists, Read elements, Plan result) {
        List<Plan> steps = new Demands(List.of(Demands.Root.whole(result)), Demands.Level.NOTHING).steps();
        if (steps.stream().anyMatch(step -> step instanceof Read && step != elements)) {
            throw new ValidationException(
                    "a flow on a nested list cannot read another flow; explode the list and join instead");
        }
        // Such steps treat rows apart or only reorder them, so all lists of a batch can go through them together.
        boolean together = steps.stream()
                .allMatch(step -> step instanceof Read
                        || step instanceof Filter
                        || step instanceof Project
                        || step instanceof Explode
                        || step instanceof Sort
                        || (step instanceof Custom custom && custom.rowByRow()));
        return Term.partial("within", new ListType(result.rowType(), false), List.of(lists), in -> {
            ListVector all = in.get(0).asLists();
            return together ? together(all, elements, result, in.faults()) : apart(all, elements, result, in.faults());
        });
    }

    private static Vector together(ListVector lists, Read elements, Plan plan, Faults faults) {
        Batch result = run(lists.elements(), elements, plan, bad -> report(rowOf(lists, bad.origin()), bad, faults));
        Buckets byList = Buckets.of(
                IntStream.range(0, result.size())
                        .map(i -> rowOf(lists, result.origins().at(i)))
                        .toArray(),
                result.size(),
                lists.size());
        return new ListVector(
                lists.size(), byList.starts(), structs(result).gather(byList.rows(), result.size()), lists.nulls());
    }

    private static int rowOf(ListVector lists, Origin element) {
        return Selections.rowOfElement(lists.offsets(), lists.size(), (int) element.number());
    }

    private static Vector apart(ListVector lists, Read elements, Plan plan, Faults faults) {
        return EachValue.build(new ListType(plan.rowType(), false), lists.size(), lists.nulls(), faults, (row, out) -> {
            Batch result = run(
                    lists.elements().slice(lists.offsets()[row], lists.offsets()[row + 1]),
                    elements,
                    plan,
                    bad -> report(row, bad, faults));
            ((ListBuilder) out).elements().appendRange(structs(result), 0, result.size());
            ((ListBuilder) out).endList();
        });
    }

    private static void report(int row, BadRow bad, Faults faults) {
        faults.report(row, bad.column(), bad.value(), bad.rule(), bad.cause());
    }

    private static Vector structs(Batch batch) {
        return new StructVector(batch.size(), batch.columns(), null);
    }

    private static Batch run(Vector structs, Read elements, Plan plan, Consumer<BadRow> onBadRow) {
        Batch input = new Batch(structs.size(), structs.asStructs().children(), Origins.rows("the elements", 0));
        Scan scan = new Scan(List.of(new BatchSource(elements.rowType(), List.of(input))), List.of(), List.of());
        List<Batch> results = new ArrayList<>();
        Workers alone = new Workers(1, new MemoryBudget(Long.MAX_VALUE), () -> false);
        Demands demands = new Demands(List.of(Demands.Root.whole(plan)), Demands.Level.ROWS_AND_COLUMNS);
        try (Execution execution = new Execution(
                alone, demands, read -> scan, rejected -> rejected.forEach(bad -> onBadRow.accept(bad.row())))) {
            execution.drain(execution.open(plan), (batch, rejects) -> batch, results::add);
        }
        return Batch.concat(plan.rowType(), results);
    }
}
