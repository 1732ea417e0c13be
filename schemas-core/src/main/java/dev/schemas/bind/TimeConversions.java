package dev.schemas.bind;

import dev.schemas.error.Misfit;
import dev.schemas.type.Field;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Times;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Conversions among dates, times and their precisions. None depends on a zone. */
final class TimeConversions {
    private static final long SECONDS_PER_DAY = 86_400;

    private TimeConversions() {}

    static @Nullable Conversion between(Type from, Field field, Leniency leniency) {
        if (!(from instanceof TimeType source)) {
            return field.type() instanceof TimeType target && target.kind() == TimeType.Kind.DATE_TIME
                    ? each(days -> Times.ticks(target, days * SECONDS_PER_DAY, 0, false))
                    : null;
        }
        long unit = source.ticksPerSecond();
        if (!(field.type() instanceof TimeType target)) {
            return source.kind() == TimeType.Kind.DATE_TIME && leniency != Leniency.ASSIGN
                    ? each(ticks -> days(source, ticks))
                    : null;
        }
        // Files for Hive, and databases without zones, hold an instant as the clock time in UTC.
        boolean utcClock = leniency != Leniency.ASSIGN
                && source.kind() == TimeType.Kind.DATE_TIME
                && target.kind() == TimeType.Kind.INSTANT;
        if (source.kind() != target.kind() && !utcClock) {
            return null;
        }
        if (unit == target.ticksPerSecond() && source.digits() <= target.digits()) {
            return Conversion.none();
        }
        boolean truncate = field.has(Trait.Truncate.class);
        long nanosPerTick = 1_000_000_000L / unit;
        return each(ticks -> Times.ticks(
                target, Math.floorDiv(ticks, unit), (int) (Math.floorMod(ticks, unit) * nanosPerTick), truncate));
    }

    private static long days(TimeType source, long ticks) {
        long day = SECONDS_PER_DAY * source.ticksPerSecond();
        if (ticks % day != 0) {
            throw new Misfit(Times.dateTime(source, ticks), "has a time of day");
        }
        return ticks / day;
    }

    private static Conversion each(LongUnaryOperator function) {
        return (column, faults) -> {
            LongVector values = column.asLongs();
            long[] out = new long[values.size()];
            for (int row = 0; row < out.length; row++) {
                try {
                    out[row] = values.isNull(row) ? 0 : function.applyAsLong(values.get(row));
                } catch (Misfit misfit) {
                    faults.report(row, misfit);
                }
            }
            return new LongVector(out.length, out, values.nulls());
        };
    }
}
