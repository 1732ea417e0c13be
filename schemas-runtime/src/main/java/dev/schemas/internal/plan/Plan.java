package dev.schemas.internal.plan;

import dev.schemas.error.ValidationException;
import dev.schemas.internal.term.Term;
import dev.schemas.type.RowType;
import java.io.Serializable;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;

/** One step of a flow. A node that two others take as input, by identity, is computed once. */
public sealed interface Plan extends Serializable
        permits Read,
                Filter,
                Project,
                Custom,
                Unique,
                Join,
                Aggregate,
                Sort,
                Pick,
                Numbered,
                Union,
                Zip,
                Explode,
                Windowed {
    /** Names the step as the user wrote it. */
    String step();

    RowType rowType();

    List<Plan> inputs();

    /** Tells whether the order of the rows is promised. */
    default boolean isOrdered() {
        return inputs().stream().allMatch(Plan::isOrdered);
    }

    /** Given the columns of this step that are used, returns those that it needs of one input. */
    BitSet needs(int input, BitSet used);

    /** Describes the step's arguments. */
    default String detail() {
        return "";
    }

    /**
     * Checks that the rows have an order for {@code user} to rely on.
     *
     * @throws ValidationException if they have none
     */
    default void requireOrder(Object user) {
        if (!isOrdered()) {
            throw new ValidationException(
                    user
                            + " depends on the order of the rows, and after a group, join or distinct they have none; add sortBy first");
        }
    }

    /** Returns the set of all columns of a row type. */
    static BitSet all(RowType row) {
        BitSet all = new BitSet();
        all.set(0, row.size());
        return all;
    }

    /** Returns the used columns below {@code width}, and those that the terms read. */
    static BitSet plus(BitSet used, int width, Collection<? extends Term> terms) {
        BitSet needed = used.get(0, width);
        terms.forEach(term -> term.markColumns(needed));
        return needed;
    }
}
