package dev.schemas.record;

import dev.schemas.batch.Faults;
import dev.schemas.type.Scalar;
import dev.schemas.vector.DoubleBuilder;
import dev.schemas.vector.DoubleVector;
import dev.schemas.vector.LongBuilder;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Vector;
import dev.schemas.vector.VectorBuilder;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Maps {@code OptionalInt}, {@code OptionalLong} and {@code OptionalDouble}. */
final class OptionalNumberMapping extends LeafMapping {
    private final Mapping boxed;
    private final Object empty;

    OptionalNumberMapping(Mapping boxed) {
        super(boxed.type);
        this.boxed = boxed;
        this.empty = type == Scalar.INT32
                ? OptionalInt.empty()
                : type == Scalar.INT64 ? OptionalLong.empty() : OptionalDouble.empty();
    }

    @Override
    void decodeInto(@Nullable Object[] out, Vector vector, Faults faults) {
        if (vector instanceof DoubleVector doubles) {
            for (int row = 0; row < out.length; row++) {
                out[row] = doubles.isNull(row) ? empty : OptionalDouble.of(doubles.get(row));
            }
        } else {
            LongVector longs = vector.asLongs();
            for (int row = 0; row < out.length; row++) {
                out[row] = longs.isNull(row) ? empty : present(longs.get(row));
            }
        }
    }

    @Override
    Vector encode(@Nullable Object[] values, Faults faults) {
        VectorBuilder out = VectorBuilder.of(type, values.length);
        for (Object value : values) {
            if (value instanceof OptionalInt number && number.isPresent()) {
                ((LongBuilder) out).append(number.getAsInt());
            } else if (value instanceof OptionalLong number && number.isPresent()) {
                ((LongBuilder) out).append(number.getAsLong());
            } else if (value instanceof OptionalDouble number && number.isPresent()) {
                ((DoubleBuilder) out).append(number.getAsDouble());
            } else {
                out.appendNull();
            }
        }
        return out.build();
    }

    @Override
    boolean allowsNull() {
        return true;
    }

    @Override
    @Nullable
    Object toField(Object value) {
        return toLogical(value);
    }

    @Override
    Object fromField(@Nullable Object value) {
        if (boxed.fromField(value) instanceof Number number) {
            return type == Scalar.FLOAT64 ? OptionalDouble.of(number.doubleValue()) : present(number.longValue());
        }
        return empty;
    }

    private Object present(long value) {
        return type == Scalar.INT32 ? OptionalInt.of((int) value) : OptionalLong.of(value);
    }
}
