package dev.schemas.bind;

import dev.schemas.batch.Faults;
import dev.schemas.vector.Vector;
import java.util.function.UnaryOperator;

/** Turns a column of one type into another. A value that does not fit is reported, and null or anything in the result. */
@FunctionalInterface
public interface Conversion {
    /** Returns the conversion that leaves a column as it is. */
    static Conversion none() {
        return new Safe(values -> values);
    }

    Vector apply(Vector values, Faults faults);

    /** Tells whether the two types prove that every value fits. */
    default boolean isSafe() {
        return this instanceof Safe;
    }

    /** A conversion that cannot fail. */
    record Safe(UnaryOperator<Vector> function) implements Conversion {
        @Override
        public Vector apply(Vector values, Faults faults) {
            return function.apply(values);
        }
    }

    /** Returns this conversion, marked as safe if {@code proven}. */
    default Conversion safeIf(boolean proven) {
        return proven && !isSafe() ? new Safe(values -> apply(values, Faults.THROW)) : this;
    }
}
