package dev.schemas.excel;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import dev.schemas.error.Misfit;
import dev.schemas.text.Utf8Buffer;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Dates and times as cells hold them: days since the start of 1900 or 1904, good to a millisecond. */
final class Serials {
    static final long MILLIS_PER_DAY = 86_400_000;

    /** The serial of 1970-01-01. */
    static final long EPOCH = 25_569;

    /** The serial of 29 February 1900, a day that only spreadsheets have. They disagree on the days before it. */
    static final long FALSE_LEAP_DAY = 60;

    /** The serial of 9999-12-31. */
    static final long LAST_DAY = 2_958_465;

    private static final long DAYS_TO_1904 = 1462;

    private Serials() {}

    /** Replaces the number at the end of a text with its ISO form, if it has one. */
    static Kind respell(Utf8Buffer text, int start, Styles.Meaning meaning, boolean from1904) {
        double serial;
        try {
            serial = JavaDoubleParser.parseDouble(text.data(), start, text.length() - start);
        } catch (NumberFormatException e) {
            return Kind.NO_DATE;
        }
        String iso =
                Math.abs(serial) <= LAST_DAY + 1 ? iso(Math.round(serial * MILLIS_PER_DAY), meaning, from1904) : null;
        if (iso == null) {
            return Kind.NO_DATE;
        }
        text.truncate(start);
        text.append(iso);
        return meaning == Styles.Meaning.ELAPSED ? Kind.DURATION : Kind.MOMENT;
    }

    private static @Nullable String iso(long millis, Styles.Meaning meaning, boolean from1904) {
        if (meaning == Styles.Meaning.ELAPSED) {
            return Duration.ofMillis(millis).toString();
        }
        long day = Math.floorDiv(millis, MILLIS_PER_DAY);
        long ofDay = Math.floorMod(millis, MILLIS_PER_DAY);
        LocalTime time = LocalTime.ofNanoOfDay(ofDay * 1_000_000);
        String clock = ofDay % 60_000 == 0 ? time + ":00" : time.toString();
        if (day == 0 && (meaning == Styles.Meaning.TIME || (!from1904 && ofDay != 0))) {
            return clock;
        }
        long serial = from1904 ? day + DAYS_TO_1904 : day;
        if (serial < 1 || serial == FALSE_LEAP_DAY || serial > LAST_DAY) {
            return null;
        }
        LocalDate date = LocalDate.ofEpochDay(serial - EPOCH + (serial < FALSE_LEAP_DAY ? 1 : 0));
        return meaning == Styles.Meaning.DATE && ofDay == 0
                ? date.toString()
                : date + "T" + clock + (meaning == Styles.Meaning.UTC ? "Z" : "");
    }

    /**
     * Spells a {@link Kind#MOMENT} or {@link Kind#DURATION} as a type needs it, where that changes nothing of its meaning.
     *
     * @throws Misfit if an instant is wanted, and the zone does not tell which
     */
    static String adapt(String iso, Type type, @Nullable ZoneId zone) {
        try {
            if (iso.startsWith("P")) {
                Duration length = Duration.parse(iso);
                boolean ofDay = type instanceof TimeType && !length.isNegative() && length.toDays() == 0;
                return ofDay ? LocalTime.MIDNIGHT.plus(length).toString() : iso;
            }
            if (iso.indexOf(':') == 2) {
                return type == Scalar.DURATION
                        ? Duration.ofNanos(LocalTime.parse(iso).toNanoOfDay()).toString()
                        : iso;
            }
            if (type == Scalar.YEAR_MONTH) {
                return iso.matches(".{7}-01(T00:00:00)?") ? iso.substring(0, 7) : iso;
            }
            return needsZone(type) && !iso.endsWith("Z") ? inZone(iso, zone) : iso;
        } catch (DateTimeException leftToTheParser) {
            return iso;
        }
    }

    static boolean needsZone(Type type) {
        return type == Scalar.OFFSET_DATE_TIME
                || (type instanceof TimeType time && time.kind() == TimeType.Kind.INSTANT);
    }

    private static String inZone(String iso, @Nullable ZoneId zone) {
        LocalDateTime clock = iso.length() == 10 ? LocalDate.parse(iso).atStartOfDay() : LocalDateTime.parse(iso);
        if (zone == null) {
            throw new Misfit(
                    iso, "is a clock time in no zone; declare LocalDateTime, or say Excel.file(location).zone(id)");
        }
        List<ZoneOffset> offsets = zone.getRules().getValidOffsets(clock);
        if (offsets.size() != 1) {
            throw new Misfit(
                    iso,
                    (offsets.isEmpty() ? "never happened in " : "happened twice in ") + zone
                            + ", as the clocks were changed; write it as text with its offset");
        }
        return clock.atOffset(offsets.get(0)).toString();
    }
}
