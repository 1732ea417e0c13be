package dev.schemas.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate of the user's own. Parts of a group are added up on different threads, in any order, and then merged.
 *
 * @param <V> the class of the values, which are never null
 * @param <S> the state of a group, which may be changed in place
 * @param <R> the class of the result
 */
public interface UserAggregate<V, S extends Serializable, R> extends Serializable {
    /** Returns a new state for a group with no values yet. */
    S start();

    /** Returns the state with one more value. */
    S add(S state, V value);

    /** Returns the state that has the values of both. */
    S merge(S state, S other);

    /** Returns a group's result, or null. */
    @Nullable
    R finish(S state);
}
