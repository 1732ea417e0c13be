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

    /** Returns the states of the groups from {@code from} up to {@code to}. */
    Vector states(int from, int to);

    long bytes();

    /** Returns what is made of the values, if a state holds them all. */
    default @Nullable Holding holding() {
        return null;
    }

    /** Adds the number of values that each group holds, if it holds them all, to its count. */
    default void countInto(long[] counts) {}
}
