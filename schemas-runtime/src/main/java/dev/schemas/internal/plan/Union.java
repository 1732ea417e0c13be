package dev.schemas.internal.plan;

import dev.schemas.type.RowType;
import java.util.BitSet;
import java.util.List;

/** Gives the rows of each input in turn. All have the types of {@code rowType}. */
public record Union(List<Plan> inputs, RowType rowType) implements Plan {
    @Override
    public String step() {
        return "union";
    }

    @Override
    public BitSet needs(int input, BitSet used) {
        return used;
    }
}
