package dev.schemas.internal.plan;

import dev.schemas.internal.aggregate.Aggregator;
import dev.schemas.internal.term.Term;
import dev.schemas.type.RowType;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/** Gives one row for each group: its keys, and the state of each aggregator. A {@link Project} finishes the states. */
public record Aggregate(String step, Plan input, List<Term> keys, List<Aggregator> aggregators, RowType rowType)
        implements Plan {
    /** Returns the keys and then the values of each aggregator. */
    public List<Term> terms() {
        return Stream.concat(keys.stream(), aggregators.stream().map(Aggregator::input))
                .toList();
    }

    /** Tells whether rows must reach the aggregators in order. */
    public boolean keepsInputOrder() {
        return input.isOrdered()
                && aggregators.stream().anyMatch(aggregator -> aggregator.order() != Aggregator.Order.IGNORED);
    }

    @Override
    public List<Plan> inputs() {
        return List.of(input);
    }

    @Override
    public boolean isOrdered() {
        return keys.isEmpty();
    }

    @Override
    public BitSet needs(int index, BitSet used) {
        return Plan.plus(used, 0, terms());
    }

    @Override
    public String detail() {
        return "by " + keys;
    }
}
