package dev.schemas.record;

import dev.schemas.batch.Faults;
import dev.schemas.vector.StructVector;
import dev.schemas.vector.Vector;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Maps a record inside another, through its own codec. */
final class NestedMapping<T> extends Mapping {
    private final GeneratedCodec<T> codec;

    NestedMapping(GeneratedCodec<T> codec) {
        super(codec.rowType);
        this.codec = codec;
    }

    @Override
    @Nullable
    Object[] decode(Vector vector, Faults faults) {
        StructVector structs = vector.asStructs();
        return codec.decodeRows(structs.children(), structs.size(), structs.nulls(), faults);
    }

    @Override
    Vector encode(@Nullable Object[] values, Faults faults) {
        boolean[] nulls = null;
        for (int row = 0; row < values.length; row++) {
            if (values[row] == null) {
                nulls = mark(nulls, row, values.length);
            }
        }
        return new StructVector(values.length, codec.encodeRows(values, nulls, faults), nulls);
    }

    @Override
    boolean hasLogic() {
        return codec.hasConstructorLogic();
    }

    @Override
    Object editInside(Object value, Edit edit) {
        return edit.applyTo(codec, value);
    }

    @Override
    Object snapshot(Object given, LongConsumer bytes) {
        return codec.snapshot(given, bytes);
    }
}
