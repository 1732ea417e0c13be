package dev.schemas.batch;

import dev.schemas.error.Misfit;
import dev.schemas.type.Type;
import dev.schemas.vector.Vector;
import dev.schemas.vector.VectorBuilder;
import org.jspecify.annotations.Nullable;

/** Builds a column value by value, for work that no tight loop covers. */
public final class EachValue {
    private EachValue() {}

    /** Appends the result for one row, or throws {@link Misfit}. */
    @FunctionalInterface
    public interface Appender {
        void append(int row, VectorBuilder out);
    }

    /** Builds a column that is null where {@code nulls} is true, and where the appender reports a misfit. */
    public static Vector build(Type type, int size, boolean @Nullable [] nulls, Faults faults, Appender appender) {
        VectorBuilder out = VectorBuilder.of(type, size);
        for (int row = 0; row < size; row++) {
            if (nulls != null && nulls[row]) {
                out.appendNull();
                continue;
            }
            try {
                appender.append(row, out);
            } catch (Misfit misfit) {
                faults.report(row, misfit);
                out.truncate(row);
                out.appendNull();
            }
        }
        return out.build();
    }
}
