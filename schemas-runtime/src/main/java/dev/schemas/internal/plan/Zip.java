package dev.schemas.internal.plan;

import dev.schemas.type.RowType;
import java.util.BitSet;
import java.util.List;

/** Puts the rows of two inputs of equal length side by side. */
public record Zip(Plan left, Plan right, RowType rowType) implements Plan {
    @Override
    public String step() {
        return "zip";
    }

    @Override
    public List<Plan> inputs() {
        return List.of(left, right);
    }

    @Override
    public BitSet needs(int input, BitSet used) {
        int leftWidth = left.rowType().size();
        return input == 0 ? used.get(0, leftWidth) : used.get(leftWidth, rowType.size());
    }
}
