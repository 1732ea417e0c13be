package dev.schemas.ddl;

import dev.schemas.type.DecimalType;
import dev.schemas.type.EnumType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import java.util.Set;

/** Says whether every value of one type that is not nested is also a value of another. */
public final class Widening {
    private Widening() {}

    public static boolean holdsAll(Type from, Type to) {
        if (from.equals(to)) {
            return true;
        }
        if (from.isInteger() && to instanceof Scalar wider) {
            long largest = ((Scalar) from).max();
            return to.isInteger()
                    ? largest <= wider.max()
                    : to.isFloating() && largest < 1L << (to == Scalar.FLOAT32 ? 24 : 53);
        }
        if (to instanceof DecimalType wider) {
            int whole = wider.precision() - wider.scale();
            return from instanceof DecimalType decimal
                    ? decimal.scale() <= wider.scale() && decimal.precision() - decimal.scale() <= whole
                    : from.isInteger() && Long.toString(((Scalar) from).max()).length() <= whole;
        }
        if (from instanceof TimeType time && to instanceof TimeType finer) {
            // Nanoseconds reach only from 1678 to 2261.
            boolean sameRange = time.kind() == TimeType.Kind.TIME || time.ticksPerSecond() == finer.ticksPerSecond();
            return time.kind() == finer.kind() && time.digits() <= finer.digits() && sameRange;
        }
        if (from instanceof EnumType some && to instanceof EnumType more) {
            return Set.copyOf(more.symbols()).containsAll(some.symbols());
        }
        return to == Scalar.TEXT ? from.isTextual() : from == Scalar.FLOAT32 && to == Scalar.FLOAT64;
    }
}
