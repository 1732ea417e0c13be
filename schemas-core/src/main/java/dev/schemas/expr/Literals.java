package dev.schemas.expr;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Turns a field's Java values into those of its logical type: a record into a map, an enum into its code. */
@FunctionalInterface
public interface Literals extends Serializable {
    /** Returns the value in the form that {@code dev.schemas.vector.Values} takes, as a {@link TypedValue} if it is nested. */
    @Nullable
    Object toLogical(Object value);

    /** Does the same for an element of the field's list, or a key of its map. */
    default @Nullable Object memberToLogical(Object value) {
        return value;
    }
}
