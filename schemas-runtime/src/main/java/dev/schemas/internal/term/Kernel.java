package dev.schemas.internal.term;

import dev.schemas.vector.Selections;
import dev.schemas.vector.Vector;
import java.io.Serializable;

/** Computes a function for a whole column. Safe on any thread. */
@FunctionalInterface
public interface Kernel extends Serializable {
    Vector apply(Arguments arguments);

    /** For a condition, returns the rows in which it is true. */
    default int[] trueRows(Arguments arguments) {
        return Selections.whereTrue(apply(arguments));
    }
}
