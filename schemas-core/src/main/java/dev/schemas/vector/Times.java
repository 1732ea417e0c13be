package dev.schemas.vector;

import dev.schemas.error.Misfit;
import dev.schemas.type.TimeType;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.YearMonth;
import java.time.ZoneOffset;

/**
 * Moves dates and times between {@code java.time} and the longs that vectors hold. A value that does not fit raises
 * {@link Misfit}; with {@code truncate}, surplus digits of the second are cut off instead.
 */
public final class Times {
    private static final long NANOS_PER_SECOND = 1_000_000_000L;
    private static final long MICROS_PER_SECOND = 1_000_000L;

    private Times() {}

    public static Instant instant(TimeType type, long ticks) {
        return type.digits() > 6
                ? Instant.ofEpochSecond(0, ticks)
                : Instant.ofEpochSecond(
                        Math.floorDiv(ticks, MICROS_PER_SECOND), Math.floorMod(ticks, MICROS_PER_SECOND) * 1000);
    }

    public static LocalDateTime dateTime(TimeType type, long ticks) {
        return LocalDateTime.ofInstant(instant(type, ticks), ZoneOffset.UTC);
    }

    public static LocalTime time(TimeType type, long ticks) {
        return LocalTime.ofNanoOfDay(type.digits() > 6 ? ticks : ticks * 1000);
    }

    /** Returns a {@link LocalTime}, {@link LocalDateTime} or {@link Instant}, as the type says. */
    public static Object value(TimeType type, long ticks) {
        return switch (type.kind()) {
            case TIME -> time(type, ticks);
            case DATE_TIME -> dateTime(type, ticks);
            case INSTANT -> instant(type, ticks);
        };
    }

    /** Reads what {@link YearMonth#toString} gives, which {@link YearMonth#parse} refuses after the year 9999. */
    public static YearMonth yearMonth(String text) {
        return YearMonth.parse(text.indexOf('-') > 4 && text.charAt(0) != '+' ? "+" + text : text);
    }

    /** Counts the days since 1970-01-01. */
    public static long days(LocalDate value) {
        long days = value.toEpochDay();
        if (days != (int) days) {
            throw new Misfit(value, "is more than five million years from 1970");
        }
        return days;
    }

    public static long nanos(Duration value) {
        try {
            return value.toNanos();
        } catch (ArithmeticException e) {
            throw new Misfit(value, "is longer than 292 years");
        }
    }

    public static long ticks(TimeType type, Instant value, boolean truncate) {
        return ticks(type, value.getEpochSecond(), value.getNano(), truncate);
    }

    public static long ticks(TimeType type, LocalDateTime value, boolean truncate) {
        return ticks(type, value.toEpochSecond(ZoneOffset.UTC), value.getNano(), truncate);
    }

    public static long ticks(TimeType type, LocalTime value, boolean truncate) {
        return ticks(type, value.toSecondOfDay(), value.getNano(), truncate);
    }

    /** Converts seconds since the epoch or midnight, and the nanoseconds after them. */
    public static long ticks(TimeType type, long seconds, int nanos, boolean truncate) {
        int surplus = type.digits() == 6 ? nanos % 1000 : nanos % (int) Decimals.powerOfTen(9 - type.digits());
        if (surplus != 0 && !truncate) {
            throw new Misfit(
                    show(type, seconds, nanos),
                    "has more than " + type.digits() + " digits after the second; keep nanoseconds with @Precision(9),"
                            + " or cut them off with @Precision(value = " + type.digits() + ", truncate = true)");
        }
        long unit = type.ticksPerSecond();
        long fraction = unit == NANOS_PER_SECOND ? nanos - surplus : (nanos - surplus) / 1000;
        try {
            // Borrowing a second keeps the earliest values from overflowing on the way.
            return seconds < 0
                    ? Math.addExact(Math.multiplyExact(seconds + 1, unit), fraction - unit)
                    : Math.addExact(Math.multiplyExact(seconds, unit), fraction);
        } catch (ArithmeticException e) {
            throw new Misfit(
                    show(type, seconds, nanos),
                    unit == NANOS_PER_SECOND
                            ? "is outside the years 1678 to 2261 that nanoseconds can hold; use @Precision(6)"
                            : "is more than 290,000 years from 1970");
        }
    }

    private static String show(TimeType type, long seconds, int nanos) {
        String text = Instant.ofEpochSecond(seconds, nanos).toString();
        return switch (type.kind()) {
            case TIME -> text.substring(text.indexOf('T') + 1, text.length() - 1);
            case DATE_TIME -> text.substring(0, text.length() - 1);
            case INSTANT -> text;
        };
    }
}
