package dev.schemas.record;

import dev.schemas.batch.Faults;
import dev.schemas.error.Misfit;
import dev.schemas.type.Scalar;
import dev.schemas.vector.BytesBuilder;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.DictionaryVector;
import dev.schemas.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Maps {@code String}. */
final class TextMapping extends LeafMapping {
    TextMapping(Scalar type) {
        super(type);
    }

    @Override
    void decodeInto(@Nullable Object[] out, Vector vector, Faults faults) {
        boolean[] nulls = vector.nulls();
        if (vector instanceof DictionaryVector encoded) {
            BytesVector dictionary = encoded.dictionary();
            int[] ids = encoded.ids();
            for (int row = 0; row < out.length; row++) {
                if (nulls == null || !nulls[row]) {
                    out[row] = dictionary.sharedString(ids[row]);
                }
            }
        } else {
            Strings.decodeInto(out, vector.asBytes());
        }
    }

    @Override
    Vector encode(@Nullable Object[] values, Faults faults) {
        long length = 0;
        for (Object value : values) {
            length += value == null ? 0 : ((String) value).length();
        }
        BytesBuilder out = new BytesBuilder(values.length, (int) Math.min(length, 1 << 30));
        for (int row = 0; row < values.length; row++) {
            try {
                if (values[row] instanceof String text) {
                    out.append(text);
                } else {
                    out.appendNull();
                }
            } catch (Misfit misfit) {
                faults.report(row, misfit);
                out.appendNull();
            }
        }
        return out.build();
    }
}
