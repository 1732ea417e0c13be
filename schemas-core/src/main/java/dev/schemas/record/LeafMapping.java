package dev.schemas.record;

import dev.schemas.batch.Faults;
import dev.schemas.type.Type;
import dev.schemas.vector.ConstantVector;
import dev.schemas.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Maps immutable values, so that one object can serve all rows of a constant. */
abstract class LeafMapping extends Mapping {
    LeafMapping(Type type) {
        super(type);
    }

    /** Fills {@code out} from a flat or dictionary vector. Each class has its own loop, to keep calls in it direct. */
    abstract void decodeInto(@Nullable Object[] out, Vector vector, Faults faults);

    @Override
    final @Nullable Object[] decode(Vector vector, Faults faults) {
        @Nullable Object[] out = new Object[vector.size()];
        if (vector instanceof ConstantVector constant) {
            Faults everyRow = (first, column, value, rule, cause) -> {
                for (int row = 0; row < out.length; row++) {
                    faults.report(row, column, value, rule, cause);
                }
            };
            Arrays.fill(out, decode(constant.value(), everyRow)[0]);
        } else {
            decodeInto(out, vector, faults);
        }
        return out;
    }
}
