package dev.schemas.record;

import dev.schemas.batch.Faults;
import dev.schemas.error.Misfit;
import dev.schemas.type.Scalar;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Times;
import dev.schemas.vector.Vector;
import java.time.Duration;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** Maps boxed booleans and integers, dates and durations. */
final class LongMapping extends LeafMapping {
    private final Scalar scalar;

    LongMapping(Scalar scalar) {
        super(scalar);
        this.scalar = scalar;
    }

    @Override
    void decodeInto(@Nullable Object[] out, Vector vector, Faults faults) {
        long[] values = vector.asLongs().values();
        boolean[] nulls = vector.nulls();
        for (int row = 0; row < out.length; row++) {
            if (nulls == null || !nulls[row]) {
                out[row] = box(values[row]);
            }
        }
    }

    @Override
    Vector encode(@Nullable Object[] values, Faults faults) {
        long[] out = new long[values.length];
        boolean[] nulls = null;
        for (int row = 0; row < out.length; row++) {
            Object value = values[row];
            if (value == null) {
                nulls = mark(nulls, row, out.length);
                continue;
            }
            try {
                out[row] = unbox(value);
            } catch (Misfit misfit) {
                faults.report(row, misfit);
            }
        }
        return new LongVector(out.length, out, nulls);
    }

    @Override
    @Nullable
    Object fromField(@Nullable Object value) {
        if (!(value instanceof Number number)) {
            return value;
        }
        try {
            long whole = DecimalMapping.exact(number).longValueExact();
            if (whole >= scalar.min() && whole <= scalar.max()) {
                return box(whole);
            }
        } catch (ArithmeticException e) {
            throw new Misfit(value, "is not a whole number in the range of " + scalar);
        }
        throw new Misfit(value, "is outside the range of " + scalar);
    }

    Object box(long value) {
        return switch (scalar) {
            case BOOLEAN -> Boolean.valueOf(value != 0);
            case INT8 -> Byte.valueOf((byte) value);
            case INT16 -> Short.valueOf((short) value);
            case INT32 -> Integer.valueOf((int) value);
            case DATE -> LocalDate.ofEpochDay(value);
            case DURATION -> Duration.ofNanos(value);
            default -> Long.valueOf(value);
        };
    }

    private long unbox(Object value) {
        return switch (scalar) {
            case BOOLEAN -> (Boolean) value ? 1 : 0;
            case INT8 -> (Byte) value;
            case INT16 -> (Short) value;
            case INT32 -> (Integer) value;
            case DATE -> Times.days((LocalDate) value);
            case DURATION -> Times.nanos((Duration) value);
            default -> (Long) value;
        };
    }
}
