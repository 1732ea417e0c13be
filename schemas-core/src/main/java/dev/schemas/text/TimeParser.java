package dev.schemas.text;

import dev.schemas.type.Field;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import dev.schemas.vector.Decimals;
import dev.schemas.vector.Times;

/** Reads times of day, wall clocks and instants. */
final class TimeParser extends LongParser {
    private static final long MOST_SECONDS_IN_NANOS = Long.MAX_VALUE / 1_000_000_000 - 1;

    private final TimeType type;
    private final TimeText times;
    private final boolean truncate;
    private final Spelling quickSpelling;
    private final int dateLength;
    private final int shortestQuick;
    private final int tickDigits;
    private final long ticksPerSecond;
    private final long mostSeconds;

    TimeParser(Field field, TimeText times) {
        this.type = (TimeType) field.type();
        this.times = times;
        this.truncate = field.has(Trait.Truncate.class);
        this.quickSpelling = times.known();
        this.dateLength = type.kind() == TimeType.Kind.TIME ? 0 : 11;
        this.shortestQuick = times.hasPattern() ? Integer.MAX_VALUE : dateLength + 8;
        this.tickDigits = type.digits() > 6 ? 9 : 6;
        this.ticksPerSecond = type.ticksPerSecond();
        this.mostSeconds = type.digits() > 6 ? MOST_SECONDS_IN_NANOS : Long.MAX_VALUE;
    }

    @Override
    void quickPass(byte[] data, int[] starts, int[] ends, long[] values) {
        for (int row = 0; row < values.length; row++) {
            values[row] = quick(data, starts[row], ends[row]);
        }
    }

    @Override
    long quick(byte[] data, int from, int to) {
        if (to - from < shortestQuick) {
            return byPattern(data, from, to);
        }
        long seconds = IsoText.seconds(data, from + dateLength);
        if (seconds < 0) {
            return LEFT;
        }
        if (dateLength > 0) {
            long days = DateParser.days(data, from, quickSpelling);
            if (days == LEFT || (data[from + 10] != 'T' && data[from + 10] != ' ')) {
                return LEFT;
            }
            seconds += days * IsoText.SECONDS_PER_DAY;
        }
        int end = to;
        if (type.kind() == TimeType.Kind.INSTANT) {
            boolean utc = data[to - 1] == 'Z';
            end -= utc ? 1 : 6;
            long offset = utc ? 0 : IsoText.offset(data, end);
            if (offset == LEFT) {
                return LEFT;
            }
            seconds -= offset;
        }
        long fraction = fraction(data, from + dateLength + 8, end);
        return fraction < 0 || Math.abs(seconds) > mostSeconds ? LEFT : seconds * ticksPerSecond + fraction;
    }

    private long byPattern(byte[] data, int from, int to) {
        long seconds = times.fixed == null ? LEFT : times.fixed.seconds(data, from, to);
        return seconds == LEFT || Math.abs(seconds) > mostSeconds ? LEFT : seconds * ticksPerSecond;
    }

    /** Reads what follows the seconds as ticks, or gives a negative number. */
    private long fraction(byte[] data, int from, int to) {
        if (from == to) {
            return 0;
        }
        int digits = to - from - 1;
        if (digits < 1 || digits > type.digits() || data[from] != '.') {
            return -1;
        }
        return Digits.whole(data, from + 1, to) * Decimals.powerOfTen(tickDigits - digits);
    }

    @Override
    long careful(String text) {
        Moment moment = times.read(text);
        return switch (type.kind()) {
            case TIME -> Times.ticks(type, moment.asTime(), truncate);
            case DATE_TIME -> Times.ticks(type, moment.asDateTime(), truncate);
            case INSTANT -> Times.ticks(type, moment.asOffsetDateTime().toInstant(), truncate);
        };
    }
}
