package dev.schemas.internal.aggregate;

import dev.schemas.function.SerializableSupplier;
import dev.schemas.internal.term.Term;
import dev.schemas.type.Field;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import dev.schemas.vector.Selections;
import dev.schemas.vector.Vector;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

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
        return holding() != null;
    }

    /** Returns what is made of the values, if a state holds them all. */
    public @Nullable Holding holding() {
        return accumulators.get().holding();
    }

    /** Returns, for each value, the state of a group that has only that. */
    public Vector statesOfEach(Vector values) {
        Accumulator singles = accumulators.get();
        singles.grow(values.size());
        singles.add(Selections.range(0, values.size()), values);
        return singles.states(0, values.size());
    }

    /** Returns the aggregator whose values are this one's states. */
    public Aggregator merging(Term states) {
        SerializableSupplier<Accumulator> plain = accumulators;
        return new Aggregator(states, stateType, order, () -> new Merging(plain.get()));
    }
}
