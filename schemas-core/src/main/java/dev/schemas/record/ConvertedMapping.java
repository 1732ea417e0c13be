package dev.schemas.record;

import dev.schemas.batch.Faults;
import dev.schemas.error.Misfit;
import dev.schemas.type.Scalar;
import dev.schemas.vector.Vector;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Maps a type through two functions to and from another one. */
class ConvertedMapping<V, S> extends Mapping {
    final Mapping stored;
    final Function<V, S> toStored;
    final Function<S, V> fromStored;
    private final boolean hasLogic;

    /** The snapshot of a value, which is converted at once since it may be of any class. */
    private record Converted(Object value) {}

    ConvertedMapping(Mapping stored, Function<V, S> toStored, Function<S, V> fromStored, boolean hasLogic) {
        super(stored.type);
        this.stored = stored;
        this.toStored = toStored;
        this.fromStored = fromStored;
        this.hasLogic = hasLogic;
    }

    @Override
    final @Nullable Object[] decode(Vector vector, Faults faults) {
        @Nullable Object[] values = stored.decode(vector, faults);
        convert(values, fromStored, faults, true);
        return values;
    }

    @Override
    final Vector encode(@Nullable Object[] values, Faults faults) {
        convert(values, toStored, faults, false);
        return stored.encode(values, faults);
    }

    @Override
    final Object snapshot(Object given, LongConsumer bytes) {
        @Nullable Object[] one = {given};
        List<Snapshot.Failure> failures = new ArrayList<>(0);
        convert(
                one,
                toStored,
                (row, column, value, rule, cause) -> failures.add(new Snapshot.Failure(value, rule, cause)),
                false);
        Object result = one[0];
        return result == null ? failures.get(0) : new Converted(stored.snapshot(result, bytes));
    }

    @Override
    final boolean hasLogic() {
        return hasLogic || stored.hasLogic();
    }

    @SuppressWarnings("unchecked") // The processor has checked the converter against the component.
    private <A> void convert(@Nullable Object[] values, Function<A, ?> function, Faults faults, boolean showValue) {
        // Only a stored value is shown: the toString of a user's class may hold anything.
        boolean shown = showValue && !type.isNested() && type != Scalar.BINARY;
        for (int row = 0; row < values.length; row++) {
            Object value = values[row];
            if (value == null) {
                continue;
            }
            if (value instanceof Converted done) {
                values[row] = done.value;
                continue;
            }
            if (value instanceof Snapshot.Failure failure) {
                values[row] = null;
                failure.report(row, faults);
                continue;
            }
            try {
                values[row] = function.apply((A) value);
            } catch (RuntimeException | AssertionError e) {
                values[row] = null;
                String rule = Thrown.describe("cannot be converted", e, type);
                faults.report(row, null, shown ? value.toString() : null, rule, Thrown.cause(e, type));
                continue;
            }
            if (values[row] == null) {
                faults.report(row, shown ? value.toString() : null, "was converted to null");
            }
        }
    }

    /** A JDK class whose typed field is the number that it is stored as. */
    @SuppressWarnings("unchecked") // The functions fit the component and the stored mapping.
    static final class OfNumber<V, S> extends ConvertedMapping<V, S> {
        OfNumber(Mapping stored, Function<V, S> toStored, Function<S, V> fromStored, boolean hasLogic) {
            super(stored, toStored, fromStored, hasLogic);
        }

        @Override
        Object toField(Object value) {
            return toStored.apply((V) value);
        }

        @Override
        @Nullable
        Object fromField(@Nullable Object value) {
            try {
                return value == null ? null : fromStored.apply((S) stored.fromField(value));
            } catch (ArithmeticException | DateTimeException e) {
                throw new Misfit(value, "is not a whole number in the range of the component");
            }
        }
    }
}
