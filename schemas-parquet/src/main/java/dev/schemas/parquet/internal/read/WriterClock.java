package dev.schemas.parquet.internal.read;

import dev.schemas.error.Messages;
import dev.schemas.parquet.internal.layout.Unreadable;
import dev.schemas.type.TimeType;
import java.io.Serializable;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What Hive and Spark say in a footer about their calendar and zone. Some of their versions count days before
 * 1582-10-15 in the Julian calendar; such a value is moved to the day that has the same year, month and day in ours.
 *
 * @param hiveZone the zone from which Hive converted the clock times that it stored as INT96
 * @param oldZoneRules whether Hive did so by the rules of {@link TimeZone}, which knows no offsets before 1900
 * @param sparkZone the zone in which Spark took instants apart to count them in the Julian calendar
 * @param utcClock whether such a clock time of Hive's, taken as UTC, is also what an instant reads
 */
public record WriterClock(
        boolean julianDates,
        boolean julianInstants,
        boolean julianInt96,
        @Nullable String hiveZone,
        boolean oldZoneRules,
        String sparkZone,
        boolean utcClock)
        implements Serializable {
    private static final long SECONDS_PER_DAY = 86_400;
    private static final long FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15).toEpochDay();
    private static final long FIRST_AGREED_SECOND = LocalDate.of(1900, 1, 2).toEpochDay() * SECONDS_PER_DAY;

    public static WriterClock of(Map<String, String> footer) {
        return of(footer, false, false);
    }

    static WriterClock of(Map<String, String> footer, boolean julianUnlessMarked, boolean utcClock) {
        String spark = footer.get("org.apache.spark.version");
        if (spark != null) {
            boolean julian = spark.matches("[012]\\..*") || footer.containsKey("org.apache.spark.legacyDateTime");
            boolean julianInt96 =
                    spark.matches("([012]|3\\.0)\\..*") || footer.containsKey("org.apache.spark.legacyINT96");
            return new WriterClock(
                    julian,
                    julian,
                    julianInt96,
                    null,
                    false,
                    footer.getOrDefault("org.apache.spark.timeZone", "UTC"),
                    utcClock);
        }
        String zone = footer.get("writer.time.zone");
        String proleptic = footer.getOrDefault("writer.date.proleptic", footer.get("writer.proleptic"));
        boolean unmarked = julianUnlessMarked && proleptic == null;
        // Hive counts the days of INT96 in the Julian calendar whatever it does with dates.
        boolean julianInt96 = unmarked || (footer.containsKey("writer.model.name") && zone != null);
        boolean oldZoneRules = "true".equals(footer.get("writer.zone.conversion.legacy"));
        return new WriterClock(
                unmarked || "false".equals(proleptic), unmarked, julianInt96, zone, oldZoneRules, "UTC", utcClock);
    }

    static long gregorianDays(long days) {
        return days >= FIRST_GREGORIAN_DAY
                ? days
                : julianClock(days * SECONDS_PER_DAY, ZoneOffset.UTC)
                        .toLocalDate()
                        .toEpochDay();
    }

    /** Returns the seconds to add to an instant that was counted in the Julian calendar. */
    long shiftToGregorian(long seconds) {
        if (seconds >= FIRST_AGREED_SECOND) {
            return 0;
        }
        ZoneId zone = zone(sparkZone);
        return julianClock(seconds, zone).atZone(zone).toEpochSecond() - seconds;
    }

    /** Returns what turns the seconds of an INT96 value into those of an instant, or of the clock that was written. */
    LongUnaryOperator int96Seconds(TimeType.Kind kind) {
        LongUnaryOperator instant = julianInt96 ? seconds -> seconds + shiftToGregorian(seconds) : seconds -> seconds;
        if ((kind == TimeType.Kind.INSTANT && !utcClock) || hiveZone == null) {
            return instant;
        }
        ZoneId zone = zone(hiveZone);
        TimeZone old = TimeZone.getTimeZone(zone);
        return instant.andThen(seconds -> seconds
                + (oldZoneRules
                        ? old.getOffset(seconds * 1000) / 1000
                        : zone.getRules()
                                .getOffset(Instant.ofEpochSecond(seconds))
                                .getTotalSeconds()));
    }

    private static LocalDateTime julianClock(long seconds, ZoneId zone) {
        Calendar hybrid = new GregorianCalendar(TimeZone.getTimeZone(zone), Locale.ROOT);
        hybrid.setTimeInMillis(seconds * 1000);
        int year = hybrid.get(Calendar.ERA) == GregorianCalendar.BC
                ? 1 - hybrid.get(Calendar.YEAR)
                : hybrid.get(Calendar.YEAR);
        // A leap day that only the Julian calendar has becomes the first of March.
        return LocalDate.of(year, hybrid.get(Calendar.MONTH) + 1, 1)
                .plusDays(hybrid.get(Calendar.DAY_OF_MONTH) - 1L)
                .atTime(hybrid.get(Calendar.HOUR_OF_DAY), hybrid.get(Calendar.MINUTE), hybrid.get(Calendar.SECOND));
    }

    private static ZoneId zone(String id) {
        try {
            return ZoneId.of(id, ZoneId.SHORT_IDS);
        } catch (DateTimeException e) {
            throw Unreadable.unsupported(
                    "the writer's time zone " + Messages.quote(id), "use a newer JDK, if the zone is new");
        }
    }
}
