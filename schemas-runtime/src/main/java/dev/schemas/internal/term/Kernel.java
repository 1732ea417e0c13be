package dev.schemas.internal.term;

import dev.schemas.vector.Vector;
import java.io.Serializable;

/** Computes a function for a whole column. Safe on any thread. */
@FunctionalInterface
public interface Kernel extends Serializable {
    Vector apply(Arguments arguments);
}
