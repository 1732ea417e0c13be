package dev.schemas.internal.aggregate;

import dev.schemas.function.SerializableSupplier;
import dev.schemas.internal.term.Term;
import dev.schemas.type.Field;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import dev.schemas.vector.Vector;
import java.io.Serializable;

/**
 * How the states of one aggregate are made.
 *
 * @param input the values that are aggregated
 * @param order what the order of the rows means to it
 */
public record Aggregator(Term input, Type stateType, Order order, SerializableSupplier<Accumulator> accumulators)
        implements Serializable {
    /** What the order of the rows means to an aggregate. */
    public enum Order {
        IGNORED,
        KEPT,
        NEEDED
    }

    /** Describes the column of states. */
    public Field stateField(String name) {
        Field field = Field.optional(name, stateType);
        return input.isSensitive() ? field.with(new Trait.Sensitive()) : field;
    }

    /** Tells whether a state holds all the values of its group. */
    public boolean holdsAllValues() {
        return accumulators.get() instanceof ValueLists;
    }

    /** Returns the aggregator that takes this one's states for its values, as the last phase of one that ran in pieces. */
    public Aggregator merging(Term states) {
        SerializableSupplier<Accumulator> plain = accumulators;
        return new Aggregator(states, stateType, order, () -> new Merging(plain.get()));
    }

    private record Merging(Accumulator inner) implements Accumulator {
        @Override
        public void grow(int groupCount) {
            inner.grow(groupCount);
        }

        @Override
        public void add(int[] groups, Vector states) {
            inner.merge(groups, states);
        }

        @Override
        public void merge(int[] groups, Vector states) {
            inner.merge(groups, states);
        }

        @Override
        public Vector states(int from, int to) {
            return inner.states(from, to);
        }

        @Override
        public long bytes() {
            return inner.bytes();
        }
    }
}
