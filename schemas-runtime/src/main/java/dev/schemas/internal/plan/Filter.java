package dev.schemas.internal.plan;

import dev.schemas.internal.term.Term;
import dev.schemas.io.FilterHint;
import dev.schemas.type.RowType;
import java.util.BitSet;
import java.util.List;

/**
 * Keeps the rows for which {@code condition} is true.
 *
 * @param rowType the input's, with the fields required that the condition proves not null
 * @param hints comparisons that the condition implies
 */
public record Filter(String step, Plan input, Term condition, RowType rowType, List<FilterHint> hints) implements Plan {
    public Filter(String step, Plan input, Term condition) {
        this(step, input, condition, input.rowType(), List.of());
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public BitSet needs(int index, BitSet used) {
        return Plan.plus(used, rowType.size(), List.of(condition));
    }

    @Override
    public String detail() {
        return condition.toString();
    }
}
