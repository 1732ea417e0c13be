package dev.schemas.text;

import dev.schemas.error.Misfit;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** The parts that a text gives of a date and time. Turning it into a type that would lose one raises {@link Misfit}. */
record Moment(
        @Nullable LocalDate date,
        @Nullable LocalTime time,
        @Nullable ZoneOffset offset) {
    LocalDate asDate() {
        if (date == null) {
            throw new Misfit(null, "is not a date");
        }
        if (offset != null || (time != null && !time.equals(LocalTime.MIDNIGHT))) {
            throw new Misfit(null, "has a time of day, which a date would lose; declare " + fittingType());
        }
        return date;
    }

    LocalTime asTime() {
        if (time == null || date != null || offset != null) {
            throw new Misfit(null, "is not just a time of day");
        }
        return time;
    }

    LocalDateTime asDateTime() {
        if (offset != null) {
            throw new Misfit(null, "has an offset from UTC, which a wall clock would lose; declare Instant");
        }
        return local();
    }

    OffsetDateTime asOffsetDateTime() {
        LocalDateTime local = local();
        if (offset == null) {
            throw new Misfit(
                    null,
                    "has no offset from UTC, such as Z or +02:00; declare " + fittingType()
                            + ", or give its pattern in @Format to read it as UTC");
        }
        return local.atOffset(offset);
    }

    private LocalDateTime local() {
        if (date == null) {
            throw new Misfit(null, "has no date");
        }
        return date.atTime(time == null ? LocalTime.MIDNIGHT : time);
    }

    private String fittingType() {
        return offset != null ? "Instant" : time != null ? "LocalDateTime" : "LocalDate";
    }
}
