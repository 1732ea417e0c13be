package dev.schemas.type;

import dev.schemas.error.ValidationException;

/**
 * A time of day, a wall clock or a point in time. Held as ticks since midnight or since 1970-01-01T00:00: microseconds
 * up to six digits, else nanoseconds.
 *
 * @param digits how many digits of a second's fraction a value may have
 */
public record TimeType(Kind kind, int digits) implements Type {
    public static final TimeType TIME = new TimeType(Kind.TIME, 6);
    public static final TimeType DATE_TIME = new TimeType(Kind.DATE_TIME, 6);
    public static final TimeType INSTANT = new TimeType(Kind.INSTANT, 6);

    /** What the ticks mean. */
    public enum Kind {
        TIME,
        DATE_TIME,
        INSTANT
    }

    public TimeType {
        if (digits < 0 || digits > 9) {
            throw new ValidationException("a time has from 0 to 9 digits after the second, not " + digits);
        }
    }

    public TimeType withDigits(int digits) {
        return new TimeType(kind, digits);
    }

    /** Returns a million, or a billion above six digits. */
    public long ticksPerSecond() {
        return digits > 6 ? 1_000_000_000L : 1_000_000L;
    }

    @Override
    public Layout layout() {
        return Layout.LONG;
    }

    @Override
    public String toString() {
        String name = switch (kind) {
            case TIME -> "LocalTime";
            case DATE_TIME -> "LocalDateTime";
            case INSTANT -> "Instant";
        };
        return digits == 6 ? name : name + "(" + digits + ")";
    }
}
