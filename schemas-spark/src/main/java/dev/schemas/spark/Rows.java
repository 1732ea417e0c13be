package dev.schemas.spark;

import dev.schemas.internal.plan.Numbered;
import dev.schemas.internal.plan.Plan;
import dev.schemas.internal.plan.Project;
import dev.schemas.internal.term.Output;
import dev.schemas.internal.term.Term;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.vector.LongVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Rows that are yet to be computed, as the tasks that would give them. Their order is that of the tasks, and then the
 * order within each.
 *
 * @param used the columns that are wanted; the others may be null
 * @param tasks at least one
 */
record Rows(RowType type, BitSet used, List<Task> tasks) {
    /** Returns the rows of some tasks, or no rows if there are none. */
    static Rows of(RowType type, BitSet used, List<Task> tasks) {
        return new Rows(
                type, used, tasks.isEmpty() ? List.of(Task.reading(leaf(type), List.of())) : List.copyOf(tasks));
    }

    /** Returns a leaf for rows that an earlier stage has counted. */
    static Link leaf(RowType type) {
        return Link.plumbing(Link.standIn(type));
    }

    boolean isSingle() {
        return tasks.size() == 1;
    }

    boolean isHeld() {
        return tasks.stream().allMatch(Task::isHeld);
    }

    /** Returns a node that stands for these rows. */
    Plan node() {
        return Link.standIn(type);
    }

    Rows with(List<Task> others) {
        return of(type, used, others);
    }

    Rows using(BitSet columns) {
        return new Rows(type, columns, tasks);
    }

    /** Extends every task by a link that keeps the columns where they are. Any that it adds are wanted. */
    Rows then(Link link) {
        RowType next = link.template().rowType();
        BitSet wanted = used.get(0, next.size());
        wanted.set(Math.min(type.size(), next.size()), next.size());
        return new Rows(
                next, wanted, tasks.stream().map(task -> task.then(link)).toList());
    }

    /** Adds the values of terms as last columns. A row for which one fails is a bad row of the step. */
    Rows append(List<Term> terms, Plan plan, int step) {
        Stream<Output> added = terms.stream().map(term -> Output.named("key", term));
        return terms.isEmpty()
                ? this
                : then(Link.part(
                        new Project(
                                plan.step(),
                                node(),
                                Stream.concat(Output.identity(type).stream(), added)
                                        .toList()),
                        step));
    }

    /** Adds a last column that counts each task's rows, from after the number that the task's index gives. */
    Rows numbered(IntFunction<Long> before) {
        Rows counted = then(Link.plumbing(new Numbered(
                node(),
                new RowType(Stream.concat(type.fields().stream(), Stream.of(Field.required("number", Scalar.INT64)))
                        .toList()))));
        return counted.with(IntStream.range(0, tasks.size())
                .mapToObj(i -> counted.tasks.get(i).then(counted.raising(before.apply(i))))
                .toList());
    }

    /** Adds a last column that tells each row's task and its place in it. */
    Rows tagged() {
        return numbered(Route.Back::firstTag);
    }

    /** Returns the node that drops all columns after the first few. */
    Plan firstColumns(int count) {
        return new Project("select", node(), Output.identity(type).subList(0, count));
    }

    private Link raising(long by) {
        List<Output> outputs = new ArrayList<>(Output.identity(type));
        Term raised = Term.total(
                "", Scalar.INT64, List.of(outputs.remove(type.size() - 1).term()), in -> {
                    LongVector numbers = in.get(0).asLongs();
                    long[] sums = new long[in.size()];
                    Arrays.setAll(sums, row -> numbers.get(row) + by);
                    return new LongVector(sums.length, sums, null);
                });
        outputs.add(Output.named("number", raised));
        return Link.plumbing(new Project("rowNumber", node(), outputs));
    }
}
