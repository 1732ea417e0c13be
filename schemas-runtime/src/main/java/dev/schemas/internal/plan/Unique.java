package dev.schemas.internal.plan;

import dev.schemas.internal.term.Term;
import dev.schemas.type.RowType;
import java.util.BitSet;
import java.util.List;

/**
 * Finds each row whose key an earlier row had. A key with a null in it is never a duplicate.
 *
 * @param rule what the error says after the key
 * @param fatal whether a duplicate fails even a job that has a reject sink
 */
public record Unique(Plan input, List<Term> key, String rule, boolean fatal) implements Plan {
    @Override
    public String step() {
        return "unique";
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
    public BitSet needs(int index, BitSet used) {
        return Plan.plus(used, rowType().size(), key);
    }

    @Override
    public String detail() {
        return key.toString();
    }
}
