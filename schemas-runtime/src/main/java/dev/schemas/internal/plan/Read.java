package dev.schemas.internal.plan;

import dev.schemas.io.Source;
import dev.schemas.type.RowType;
import java.util.BitSet;
import java.util.List;

/** Reads a source, whose rows arrive bound to {@code rowType}. */
public record Read(Source source, RowType rowType) implements Plan {
    @Override
    public String step() {
        return "read";
    }

    @Override
    public List<Plan> inputs() {
        return List.of();
    }

    @Override
    public BitSet needs(int input, BitSet used) {
        throw new IndexOutOfBoundsException(input);
    }

    @Override
    public String detail() {
        return source.name();
    }
}
