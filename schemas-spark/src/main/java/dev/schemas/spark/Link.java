package dev.schemas.spark;

import dev.schemas.internal.data.BatchSource;
import dev.schemas.internal.plan.Inputs;
import dev.schemas.internal.plan.Plan;
import dev.schemas.internal.plan.Read;
import dev.schemas.type.RowType;
import java.io.Serializable;
import java.util.List;

/**
 * One plan node of a task.
 *
 * @param template the node over stand-ins, so that it is shipped without all that comes before it
 * @param step the index of the job's step that it works for, or {@link #PLUMBING}
 * @param last whether its rows are that step's result
 * @param inputs what it reads in turn, if it is a leaf
 */
record Link(Plan template, int step, boolean last, List<Input> inputs) implements Serializable {
    static final int PLUMBING = -1;

    /** Returns the link that gives a step's result. */
    static Link result(Plan node, int step) {
        return new Link(detached(node), step, true, List.of());
    }

    /** Returns a link whose bad and unmatched rows are a step's, but whose other rows are not yet its result. */
    static Link part(Plan node, int step) {
        return new Link(detached(node), step, false, List.of());
    }

    static Link plumbing(Plan node) {
        return part(node, PLUMBING);
    }

    /** Returns a node that stands for any rows of a type. */
    static Plan standIn(RowType type) {
        return new Read(new BatchSource(RowType.of(), List.of()), type);
    }

    Link reading(List<Input> others) {
        return new Link(template, step, last, List.copyOf(others));
    }

    private static Plan detached(Plan node) {
        return node instanceof Read
                ? standIn(node.rowType())
                : Inputs.replace(
                        node,
                        node.inputs().stream()
                                .map(input -> standIn(input.rowType()))
                                .toList());
    }
}
