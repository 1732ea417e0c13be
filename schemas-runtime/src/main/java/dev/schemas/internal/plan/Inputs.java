package dev.schemas.internal.plan;

import java.util.List;

/** Moves steps onto other inputs, for an engine that runs a plan in pieces. */
public final class Inputs {
    private Inputs() {}

    /** Returns the same step over other inputs of the same types. */
    public static Plan replace(Plan plan, List<Plan> inputs) {
        if (plan instanceof Read read) {
            return new Read(read.source(), read.rowType());
        }
        Plan input = inputs.get(0);
        if (plan instanceof Filter old) {
            return new Filter(old.step(), input, old.condition(), old.rowType(), old.hints());
        } else if (plan instanceof Project old) {
            return new Project(old.step(), input, old.terms(), old.rowType());
        } else if (plan instanceof Custom old) {
            return new Custom(old.step(), input, old.rowType(), old.rowByRow(), old.function());
        } else if (plan instanceof Explode old) {
            return new Explode(input, old.list(), old.keepEmpty(), old.rowType());
        } else if (plan instanceof Unique old) {
            return new Unique(input, old.key(), old.rule(), old.fatal());
        } else if (plan instanceof Aggregate old) {
            return new Aggregate(old.step(), input, old.keys(), old.aggregators(), old.rowType());
        } else if (plan instanceof Sort old) {
            return new Sort(input, old.keys());
        } else if (plan instanceof Pick old) {
            return new Pick(old.step(), input, old.rows());
        } else if (plan instanceof Numbered old) {
            return new Numbered(input, old.rowType());
        } else if (plan instanceof Windowed old) {
            return new Windowed(input, old.partition(), old.order(), old.argument(), old.look(), old.rowType());
        } else if (plan instanceof Join old) {
            return new Join(
                    old.step(),
                    old.kind(),
                    input,
                    inputs.get(1),
                    old.leftKeys(),
                    old.rightKeys(),
                    old.residual(),
                    old.rowType());
        } else if (plan instanceof Zip old) {
            return new Zip(input, inputs.get(1), old.rowType());
        }
        return new Union(List.copyOf(inputs), ((Union) plan).rowType());
    }
}
