package dev.schemas.record;

import dev.schemas.batch.Faults;
import dev.schemas.error.Misfit;
import dev.schemas.type.Scalar;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.DictionaryVector;
import dev.schemas.vector.Vector;
import java.time.DateTimeException;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Maps an immutable class that is held as what its {@code toString} gives, such as {@code UUID}. */
final class ParsedMapping extends LeafMapping {
    private final Function<String, Object> parser;

    ParsedMapping(Scalar type, Function<String, Object> parser) {
        super(type);
        this.parser = parser;
    }

    @Override
    void decodeInto(@Nullable Object[] out, Vector vector, Faults faults) {
        if (vector instanceof DictionaryVector encoded) {
            AtomicReferenceArray<@Nullable Object> shared = encoded.dictionary().sharedValues(type);
            for (int row = 0; row < out.length; row++) {
                if (!encoded.isNull(row)) {
                    int id = encoded.ids()[row];
                    Object value = shared.get(id);
                    if (value == null) {
                        value = parse(encoded.dictionary().string(id), row, faults);
                        shared.lazySet(id, value);
                    }
                    out[row] = value;
                }
            }
        } else {
            BytesVector text = vector.asBytes();
            for (int row = 0; row < out.length; row++) {
                out[row] = text.isNull(row) ? null : parse(text.string(row), row, faults);
            }
        }
    }

    @Override
    Vector encode(@Nullable Object[] values, Faults faults) {
        for (int row = 0; row < values.length; row++) {
            values[row] = Objects.toString(values[row], null);
        }
        return Mappings.TEXT.encode(values, faults);
    }

    @Override
    Object toField(Object value) {
        return value instanceof Character ? value.toString() : value;
    }

    @Override
    @Nullable
    Object fromField(@Nullable Object value) {
        if (value instanceof String text && text.length() != 1) {
            throw new Misfit(text, "is not one character");
        }
        return value instanceof String text ? (Object) text.charAt(0) : value;
    }

    private @Nullable Object parse(String text, int row, Faults faults) {
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException | DateTimeException | IndexOutOfBoundsException e) {
            faults.report(row, text, "is not a valid " + type);
            return null;
        }
    }
}
