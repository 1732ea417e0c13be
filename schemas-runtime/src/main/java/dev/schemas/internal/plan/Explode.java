package dev.schemas.internal.plan;

import dev.schemas.internal.term.Term;
import dev.schemas.type.RowType;
import java.util.BitSet;
import java.util.List;

/**
 * Repeats each row for each element of a list, and adds two last fields: the element, and its position from 0.
 *
 * @param keepEmpty whether a row whose list is empty or null stays, once, with nulls in the new fields
 */
public record Explode(Plan input, Term list, boolean keepEmpty, RowType rowType) implements Plan {
    @Override
    public String step() {
        return "explode";
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public BitSet needs(int index, BitSet used) {
        return Plan.plus(used, input.rowType().size(), List.of(list));
    }

    @Override
    public String detail() {
        return list.toString();
    }
}
