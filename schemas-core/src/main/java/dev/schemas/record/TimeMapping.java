package dev.schemas.record;

import dev.schemas.batch.Faults;
import dev.schemas.error.Misfit;
import dev.schemas.type.TimeType;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Times;
import dev.schemas.vector.Vector;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import org.jspecify.annotations.Nullable;

/** Maps instants, wall clocks and times of day. */
final class TimeMapping extends LeafMapping {
    private final TimeType time;
    private final boolean truncate;

    TimeMapping(TimeType time, boolean truncate) {
        super(time);
        this.time = time;
        this.truncate = truncate;
    }

    @Override
    void decodeInto(@Nullable Object[] out, Vector vector, Faults faults) {
        long[] ticks = vector.asLongs().values();
        boolean[] nulls = vector.nulls();
        for (int row = 0; row < out.length; row++) {
            if (nulls == null || !nulls[row]) {
                out[row] = Times.value(time, ticks[row]);
            }
        }
    }

    @Override
    Vector encode(@Nullable Object[] values, Faults faults) {
        long[] out = new long[values.length];
        boolean[] nulls = null;
        for (int row = 0; row < out.length; row++) {
            Object value = values[row];
            try {
                if (value == null) {
                    nulls = mark(nulls, row, out.length);
                } else if (value instanceof Instant instant) {
                    out[row] = Times.ticks(time, instant, truncate);
                } else if (value instanceof LocalDateTime clock) {
                    out[row] = Times.ticks(time, clock, truncate);
                } else {
                    out[row] = Times.ticks(time, (LocalTime) value, truncate);
                }
            } catch (Misfit misfit) {
                faults.report(row, misfit);
            }
        }
        return new LongVector(out.length, out, nulls);
    }
}
