package dev.schemas.internal.plan;

import dev.schemas.type.RowType;
import java.util.BitSet;
import java.util.List;

/** Adds a last field that numbers the rows from 1. */
public record Numbered(Plan input, RowType rowType) implements Plan {
    @Override
    public String step() {
        return "rowNumber";
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public BitSet needs(int index, BitSet used) {
        return used.get(0, input.rowType().size());
    }
}
