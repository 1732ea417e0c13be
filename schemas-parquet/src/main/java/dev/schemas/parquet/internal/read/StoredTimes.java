package dev.schemas.parquet.internal.read;

import dev.schemas.bind.Conversion;
import dev.schemas.error.Misfit;
import dev.schemas.parquet.internal.layout.Entries;
import dev.schemas.parquet.internal.layout.LittleEndian;
import dev.schemas.type.TimeType;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Times;
import dev.schemas.vector.Vector;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;

/** Reads dates and times from their stored units and calendars. */
final class StoredTimes {
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;
    private static final long SECONDS_PER_DAY = 86_400;
    private static final long MICROS_PER_DAY = SECONDS_PER_DAY * 1_000_000;
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    private StoredTimes() {}

    static Conversion dates(WriterClock clock) {
        return clock.julianDates() ? each(WriterClock::gregorianDays) : Conversion.none();
    }

    static Conversion ticks(TimeType type, boolean millis, WriterClock clock) {
        long unit = type.ticksPerSecond();
        List<Conversion> steps = new ArrayList<>();
        if (millis) {
            steps.add(StoredValues.within(
                    Long.MIN_VALUE / 1000, Long.MAX_VALUE / 1000, "is more than 290,000 years from 1970"));
            steps.add((values, faults) -> toMicros(values.asLongs()));
        } else if (type.digits() != 6 && type.digits() != 9) {
            steps.add(each(ticks -> Times.ticks(type, Times.instant(type, ticks), false)));
        }
        if (type.kind() == TimeType.Kind.TIME) {
            steps.add(StoredValues.within(0, SECONDS_PER_DAY * unit - 1, "is not a time of day"));
        } else if (type.kind() == TimeType.Kind.INSTANT && clock.julianInstants()) {
            steps.add(each(ticks -> toGregorian(type, ticks, clock)));
        }
        return (values, faults) -> {
            Vector converted = values;
            for (Conversion step : steps) {
                converted = step.apply(converted, faults);
            }
            return converted;
        };
    }

    /** Reads the nanoseconds of a day and its Julian day number. */
    static Conversion int96(TimeType type, boolean truncate, WriterClock clock) {
        LongUnaryOperator adjust = clock.int96Seconds(type.kind());
        return (values, faults) -> {
            Entries entries = Entries.of(values);
            long[] out = new long[values.size()];
            for (int row = 0; row < out.length; row++) {
                if (!values.isNull(row)) {
                    long nanos = LittleEndian.getLong(entries.data(), entries.from(row));
                    long days = LittleEndian.getInt(entries.data(), entries.from(row) + 8) - JULIAN_DAY_OF_1970;
                    if (days < Long.MIN_VALUE / MICROS_PER_DAY
                            && days + JULIAN_DAY_OF_1970 >= Long.MIN_VALUE / MICROS_PER_DAY) {
                        // Spark overflows when it counts its latest years from the Julian epoch; this overflows back.
                        long micros = days * MICROS_PER_DAY + nanos / 1000;
                        days = Math.floorDiv(micros, MICROS_PER_DAY);
                        nanos = Math.floorMod(micros, MICROS_PER_DAY) * 1000;
                    }
                    long seconds = adjust.applyAsLong(days * SECONDS_PER_DAY + Math.floorDiv(nanos, NANOS_PER_SECOND));
                    try {
                        out[row] = Times.ticks(type, seconds, (int) Math.floorMod(nanos, NANOS_PER_SECOND), truncate);
                    } catch (Misfit misfit) {
                        faults.report(row, misfit);
                    }
                }
            }
            return new LongVector(out.length, out, values.nulls());
        };
    }

    private static long toGregorian(TimeType type, long ticks, WriterClock clock) {
        Instant stored = Times.instant(type, ticks);
        return Times.ticks(type, stored.plusSeconds(clock.shiftToGregorian(stored.getEpochSecond())), false);
    }

    private static Vector toMicros(LongVector values) {
        long[] ticks = values.values();
        for (int row = 0; row < values.size(); row++) {
            ticks[row] *= 1000;
        }
        return values;
    }

    private static Conversion each(LongUnaryOperator change) {
        return (values, faults) -> {
            long[] numbers = values.asLongs().values();
            for (int row = 0; row < values.size(); row++) {
                try {
                    numbers[row] = values.isNull(row) ? 0 : change.applyAsLong(numbers[row]);
                } catch (Misfit misfit) {
                    faults.report(row, misfit);
                }
            }
            return values;
        };
    }
}
