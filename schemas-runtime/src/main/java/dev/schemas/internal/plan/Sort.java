package dev.schemas.internal.plan;

import dev.schemas.type.RowType;
import java.util.BitSet;
import java.util.List;

/** Sorts stably, with nulls last. */
public record Sort(Plan input, SortKeys keys) implements Plan {
    @Override
    public String step() {
        return "sortBy";
    }

    @Override
    public RowType rowType() {
        return input.rowType();
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public boolean isOrdered() {
        return true;
    }

    @Override
    public BitSet needs(int index, BitSet used) {
        return Plan.plus(used, rowType().size(), keys.terms());
    }

    @Override
    public String detail() {
        return keys.toString();
    }
}
