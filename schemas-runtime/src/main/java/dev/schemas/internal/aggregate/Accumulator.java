package dev.schemas.internal.aggregate;

import dev.schemas.vector.Vector;
import org.jspecify.annotations.Nullable;

/** The states of one aggregate for many groups. Used by one thread at a time. */
public interface Accumulator {
    /** Makes room for the groups below {@code groupCount}, which start empty. */
    void grow(int groupCount);

    /** Adds each value that is not null to the group at the same index. */
    void add(int[] groups, Vector values);

    /** Merges each state that is not null into the group at the same index, as if its rows came later. */
    void merge(int[] groups, Vector states);

    /** Returns the states of the groups from {@code from} up to {@code to}. Threads may do so at once. */
    Vector states(int from, int to);

    long bytes();

    /**
     * Returns, for each value, the state of it and the values before it in its run; or null if that takes more than a step
     * for each. Run {@code i} goes from {@code starts[i]} up to {@code starts[i + 1]}. This uses up the accumulator.
     */
    default @Nullable Vector running(Vector values, int[] starts) {
        return null;
    }

    /** Returns what is made of the values, if a state holds them all. */
    default @Nullable Holding holding() {
        return null;
    }

    /** Adds the number of values that each group holds, if it holds them all, to its count. */
    default void countInto(long[] counts) {}
}
