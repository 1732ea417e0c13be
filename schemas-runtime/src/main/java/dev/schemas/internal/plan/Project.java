package dev.schemas.internal.plan;

import dev.schemas.internal.term.Output;
import dev.schemas.internal.term.Term;
import dev.schemas.type.RowType;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Computes each field of the result from one row. Every step that changes the shape of rows is one of these. */
public record Project(String step, Plan input, List<Term> terms, RowType rowType) implements Plan {
    public Project(String step, Plan input, List<Output> outputs) {
        this(step, input, Output.terms(outputs), Output.rowType(outputs));
    }

    /** Tells whether a field must be computed: because it is used, or because it may find a bad row. */
    public boolean computes(int field, BitSet used) {
        return used.get(field) || terms.get(field).canFail();
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public BitSet needs(int index, BitSet used) {
        return Plan.plus(
                used,
                0,
                IntStream.range(0, terms.size())
                        .filter(i -> computes(i, used))
                        .mapToObj(terms::get)
                        .toList());
    }
}
