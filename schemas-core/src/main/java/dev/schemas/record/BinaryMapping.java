package dev.schemas.record;

import dev.schemas.batch.Faults;
import dev.schemas.type.Scalar;
import dev.schemas.vector.BytesBuilder;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.Vector;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Maps {@code byte[]}. Bytes are copied both ways, since the user may change an array. */
final class BinaryMapping extends Mapping {
    BinaryMapping() {
        super(Scalar.BINARY);
    }

    @Override
    @Nullable
    Object[] decode(Vector vector, Faults faults) {
        BytesVector bytes = vector.asBytes();
        @Nullable Object[] out = new Object[bytes.size()];
        for (int row = 0; row < out.length; row++) {
            out[row] = bytes.isNull(row) ? null : bytes.copy(row);
        }
        return out;
    }

    @Override
    Vector encode(@Nullable Object[] values, Faults faults) {
        BytesBuilder out = new BytesBuilder(values.length);
        for (Object value : values) {
            if (value == null) {
                out.appendNull();
            } else {
                out.append((byte[]) value);
            }
        }
        return out.build();
    }

    @Override
    Object snapshot(Object given, LongConsumer bytes) {
        bytes.accept(((byte[]) given).length);
        return ((byte[]) given).clone();
    }
}
