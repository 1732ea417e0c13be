package dev.schemas.text;

import dev.schemas.error.Misfit;
import dev.schemas.type.Field;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import dev.schemas.vector.Values;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.regex.Pattern;

/** A {@link DateTimeFormatter} pattern, strict and in English. An instant whose pattern has no zone is in UTC. */
final class TimePattern {
    private static final LocalDateTime SAMPLE = LocalDateTime.of(2024, 11, 23, 17, 45, 56);

    /** The JDK takes such a pattern, and then fails to print by it. */
    private static final Pattern ENDLESS_YEAR = Pattern.compile("([yuY])\\1{10}");

    private final String pattern;
    private final Type type;
    private final boolean zoned;
    private final DateTimeFormatter formatter;

    TimePattern(Field field, String pattern) {
        this.pattern = pattern;
        this.type = field.type();
        this.zoned = type == Scalar.OFFSET_DATE_TIME
                || (type instanceof TimeType time && time.kind() == TimeType.Kind.INSTANT);
        if (ENDLESS_YEAR.matcher(pattern).find()) {
            throw Patterns.invalid(field, pattern, "a year has at most ten digits");
        }
        try {
            DateTimeFormatterBuilder builder =
                    new DateTimeFormatterBuilder().parseCaseInsensitive().appendPattern(pattern);
            if (pattern.contains("y")) {
                builder.parseDefaulting(ChronoField.ERA, 1);
            }
            if (type == Scalar.YEAR_MONTH) {
                builder.parseDefaulting(ChronoField.DAY_OF_MONTH, 1);
            }
            this.formatter = builder.toFormatter(Locale.ENGLISH).withResolverStyle(ResolverStyle.STRICT);
        } catch (IllegalArgumentException e) {
            throw Patterns.invalid(field, pattern, e.getMessage());
        } catch (ClassCastException e) {
            // The JDK's builder fails in this way, and only it knows which letters are numbers.
            throw Patterns.invalid(field, pattern, "a number that p pads needs a separator after it");
        }
        checkReadsWhatItWrites(field);
    }

    Moment read(String text) {
        try {
            TemporalAccessor parsed = formatter.parse(text);
            LocalDate date = parsed.query(TemporalQueries.localDate());
            LocalTime time = parsed.query(TemporalQueries.localTime());
            if (time == null
                    && (parsed.isSupported(ChronoField.HOUR_OF_AMPM)
                            || parsed.isSupported(ChronoField.MINUTE_OF_HOUR))) {
                throw new Misfit(text, Patterns.mismatch(pattern));
            }
            ZoneOffset offset = parsed.query(TemporalQueries.offset());
            ZoneId zone = parsed.query(TemporalQueries.zoneId());
            if (offset == null && zone != null && date != null) {
                offset = zone.getRules().getOffset(date.atTime(time == null ? LocalTime.MIDNIGHT : time));
            }
            return new Moment(date, time, offset == null && zoned ? ZoneOffset.UTC : offset);
        } catch (DateTimeException e) {
            throw new Misfit(text, Patterns.mismatch(pattern));
        }
    }

    /** Spells a value as {@link Values} gives it. */
    String print(Object value) {
        return formatter.format(
                value instanceof Instant instant
                        ? instant.atZone(ZoneOffset.UTC)
                        : value instanceof OffsetDateTime offset ? offset.toZonedDateTime() : (TemporalAccessor) value);
    }

    /** Catches the usual slips, such as YYYY for yyyy, mm for MM, and hh without am or pm. */
    private void checkReadsWhatItWrites(Field field) {
        boolean onlyTime = type instanceof TimeType time && time.kind() == TimeType.Kind.TIME;
        Object sample = zoned
                ? SAMPLE.atOffset(ZoneOffset.UTC)
                : onlyTime ? SAMPLE.toLocalTime() : type == Scalar.YEAR_MONTH ? YearMonth.from(SAMPLE) : SAMPLE;
        boolean complete;
        try {
            Moment read = read(print(sample));
            complete = onlyTime ? read.time() != null : read.date() != null;
        } catch (DateTimeException | Misfit e) {
            complete = false;
        }
        if (!complete) {
            throw Patterns.invalid(
                    field,
                    pattern,
                    "it cannot read what it writes; yyyy is the year, MM the month, dd the day, HH the hour and mm"
                            + " the minute");
        }
    }
}
