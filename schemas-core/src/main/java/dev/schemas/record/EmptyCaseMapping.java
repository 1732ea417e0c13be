package dev.schemas.record;

import dev.schemas.batch.Faults;
import dev.schemas.text.JsonForms;
import dev.schemas.vector.StructVector;
import dev.schemas.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Maps a case of a union that has no components. Few formats can hold an empty struct, so it gets one flag. */
final class EmptyCaseMapping extends Mapping {
    private final Object instance;

    EmptyCaseMapping(Object instance) {
        super(JsonForms.EMPTY_CASE);
        this.instance = instance;
    }

    @Override
    @Nullable
    Object[] decode(Vector vector, Faults faults) {
        @Nullable Object[] out = Mappings.BOOLEAN.decode(vector.asStructs().child(0), faults);
        for (int row = 0; row < out.length; row++) {
            if (Boolean.FALSE.equals(out[row])) {
                faults.report(row, "present", "false", "must be true; a case that does not apply is null", null);
            }
            out[row] = Boolean.TRUE.equals(out[row]) ? instance : null;
        }
        return out;
    }

    @Override
    Vector encode(@Nullable Object[] values, Faults faults) {
        for (int row = 0; row < values.length; row++) {
            values[row] = values[row] == null ? null : Boolean.TRUE;
        }
        Vector flags = Mappings.BOOLEAN.encode(values, faults);
        return new StructVector(values.length, List.of(flags), flags.nulls());
    }
}
