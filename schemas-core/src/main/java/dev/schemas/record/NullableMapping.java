package dev.schemas.record;

import dev.schemas.batch.Faults;
import dev.schemas.vector.Vector;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Maps a value that may be missing: as null, or as an empty {@code Optional}. */
final class NullableMapping extends Mapping {
    private final Mapping present;
    private final boolean wraps;

    NullableMapping(Mapping present, boolean wraps) {
        super(present.type);
        this.present = present;
        this.wraps = wraps;
    }

    @Override
    @Nullable
    Object[] decode(Vector vector, Faults faults) {
        @Nullable Object[] values = present.decode(vector, faults);
        for (int row = 0; wraps && row < values.length; row++) {
            values[row] = Optional.ofNullable(values[row]);
        }
        return values;
    }

    @Override
    Vector encode(@Nullable Object[] values, Faults faults) {
        for (int row = 0; wraps && row < values.length; row++) {
            if (values[row] instanceof Optional<?> optional) {
                values[row] = optional.orElse(null);
            }
        }
        return present.encode(values, faults);
    }

    @Override
    boolean allowsNull() {
        return true;
    }

    @Override
    @Nullable
    Mapping member() {
        return present.member();
    }

    @Override
    boolean hasLogic() {
        return present.hasLogic();
    }

    @Override
    @Nullable
    Object toField(Object value) {
        Object inside = unwrap(value);
        return inside == null ? null : present.toField(inside);
    }

    @Override
    @Nullable
    Object fromField(@Nullable Object value) {
        return wrap(value == null ? null : present.fromField(value));
    }

    @Override
    @Nullable
    Object editInside(Object value, Edit edit) {
        Object inside = unwrap(value);
        return inside == null ? value : wrap(present.editInside(inside, edit));
    }

    private @Nullable Object unwrap(Object value) {
        return wraps ? ((Optional<?>) value).orElse(null) : value;
    }

    private @Nullable Object wrap(@Nullable Object value) {
        return wraps ? Optional.ofNullable(value) : value;
    }

    @Override
    Object snapshot(Object given, LongConsumer bytes) {
        return wraps
                ? ((Optional<?>) given).map(inside -> present.snapshot(inside, bytes))
                : present.snapshot(given, bytes);
    }
}
