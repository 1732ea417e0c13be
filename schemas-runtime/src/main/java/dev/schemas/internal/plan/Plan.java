package dev.schemas.internal.plan;

import dev.schemas.error.ValidationException;
import dev.schemas.internal.term.Term;
import dev.schemas.type.RowType;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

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

    /** Tells whether the order of the rows is promised. Unless a step overrides this, it keeps the order of its inputs. */
    default boolean isOrdered() {
        Set<Plan> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Plan> open = new ArrayDeque<>(inputs());
        while (!open.isEmpty()) {
            Plan plan = open.pop();
            if (plan instanceof Join || plan instanceof Aggregate || plan instanceof Sort) {
                if (!plan.isOrdered()) {
                    return false;
                }
            } else if (seen.add(plan)) {
                open.addAll(plan.inputs());
            }
        }
        return true;
    }

    /** Tells whether the step extends the pipe of its one input or uses it up, rather than pulling from it while it runs. */
    default boolean chains() {
        return this instanceof Filter
                || this instanceof Project
                || this instanceof Custom
                || this instanceof Explode
                || this instanceof Sort
                || this instanceof Aggregate
                || this instanceof Windowed;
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
