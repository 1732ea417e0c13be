package dev.schemas.jdbc;

import dev.schemas.error.Misfit;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.Times;
import dev.schemas.vector.Vector;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import java.util.UUID;

/** Times as SQL spells them, {@code 2024-05-01 17:45:00}, for databases without zones. An instant is its clock in UTC. */
final class ClockText {
    private static final int DATE_LENGTH = "2024-05-01".length();
    private static final int CLOCK_LENGTH = "2024-05-01 17:45:00".length();
    private static final DateTimeFormatter READ = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .optionalStart()
            .appendLiteral(' ')
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .optionalStart()
            .appendOffset("+HH:mm:ss", "Z")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private ClockText() {}

    /** Tells whether a type is a date, a time or both. */
    static boolean isTime(Type type) {
        return type == Scalar.DATE || type instanceof TimeType;
    }

    /** Sends dates and times as text, and any other type as it is. Years have been checked to have four digits. */
    static Parameter parameter(Type type, Vector values) {
        return isTime(type) ? Parameter.of(Scalar.TEXT, print(type, values)) : Parameter.of(type, values);
    }

    /** Does the same for one parameter of a query. */
    static Object parameter(Object value) {
        if (value instanceof OffsetDateTime moment) {
            return parameter(LocalDateTime.ofInstant(moment.toInstant(), ZoneOffset.UTC));
        }
        if (value instanceof LocalDateTime clock) {
            return clock.toInstant(ZoneOffset.UTC).toString().replace('T', ' ').replace("Z", "");
        }
        if (value instanceof LocalTime time) {
            return parameter(time.atDate(LocalDate.EPOCH)).toString().substring(DATE_LENGTH + 1);
        }
        return value instanceof LocalDate || value instanceof UUID ? value.toString() : value;
    }

    private static BytesVector print(Type type, Vector values) {
        if (!(type instanceof TimeType time) || time.kind() == TimeType.Kind.TIME) {
            return ColumnWriter.print(type, values);
        }
        BytesVector iso = ColumnWriter.print(TimeType.DATE_TIME.withDigits(time.digits()), values);
        byte[] spaced = iso.data().clone();
        for (int row = 0; row < iso.size(); row++) {
            if (!iso.isNull(row)) {
                spaced[iso.offsets()[row] + DATE_LENGTH] = ' ';
            }
        }
        return new BytesVector(iso.size(), spaced, iso.offsets(), iso.nulls());
    }

    /** Tells whether a text has the shape of a date and a time with seconds, and no offset. */
    static boolean isPlain(String text) {
        boolean plain = text.length() >= CLOCK_LENGTH && text.charAt(4) == '-' && text.charAt(CLOCK_LENGTH - 3) == ':';
        for (int i = CLOCK_LENGTH; plain && i < text.length(); i++) {
            plain = text.charAt(i) >= '.' && text.charAt(i) <= '9';
        }
        return plain;
    }

    /** Reads a wall clock or an instant, in this spelling or ISO's. */
    static long parse(TimeType type, String text, boolean truncate) {
        try {
            TemporalAccessor parsed = READ.parse(text.replace('T', ' '));
            LocalDateTime clock = LocalDate.from(parsed)
                    .atTime(parsed.isSupported(ChronoField.NANO_OF_DAY) ? LocalTime.from(parsed) : LocalTime.MIDNIGHT);
            if (!parsed.isSupported(ChronoField.OFFSET_SECONDS)) {
                return Times.ticks(type, clock, truncate);
            }
            if (type.kind() != TimeType.Kind.INSTANT) {
                throw new Misfit(text, "has an offset, which a LocalDateTime would lose; declare an Instant");
            }
            return Times.ticks(type, clock.toInstant(ZoneOffset.from(parsed)), truncate);
        } catch (DateTimeException e) {
            throw new Misfit(text, "is not a time such as 2024-05-01 17:45:00");
        }
    }
}
