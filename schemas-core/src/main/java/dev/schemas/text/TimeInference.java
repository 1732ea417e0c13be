package dev.schemas.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.error.Misfit;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import org.jspecify.annotations.Nullable;

/** Follows what a column of dates or times would be with one order of day and month. */
final class TimeInference {
    private final Spelling order;
    private @Nullable Type type;
    private boolean possible = true;
    private boolean dependsOnOrder;
    private boolean fitsNanos = true;
    private int digits = 6;

    TimeInference(Spelling order) {
        this.order = order;
    }

    /** Returns the type that keeps every value as it is, or null if there is none. */
    @Nullable
    Type type() {
        if (!possible || (digits > 6 && !fitsNanos)) {
            return null;
        }
        return type instanceof TimeType time ? time.withDigits(digits) : type;
    }

    boolean isPossible() {
        return possible;
    }

    boolean dependsOnOrder() {
        return dependsOnOrder;
    }

    void offer(byte[] data, int from, int to) {
        if (!possible || offerIso(data, from, to)) {
            return;
        }
        // Eight bare digits are a number, whatever date they could spell.
        Moment moment = to - from > 200 || Digits.whole(data, from, to) >= 0
                ? null
                : read(new String(data, from, to - from, UTF_8));
        LocalDate date = moment == null ? null : moment.date();
        // A bare 4:22 is as often a length or a score as a time of day.
        if (moment == null
                || (date == null && (moment.offset() != null || to - from < 7))
                || (date != null && Math.abs(date.getYear()) > 9999)) {
            possible = false;
            return;
        }
        LocalTime time = moment.time();
        if (time != null && time.getNano() % 1000 != 0) {
            digits = 9;
        }
        Type kind = time == null
                ? Scalar.DATE
                : date == null ? TimeType.TIME : moment.offset() == null ? TimeType.DATE_TIME : TimeType.INSTANT;
        note(kind, date == null ? 0 : date.toEpochDay());
    }

    private boolean offerIso(byte[] data, int from, int to) {
        long days = to - from >= 10 ? IsoText.days(data, from) : LongParser.LEFT;
        if (days == LongParser.LEFT) {
            return false;
        }
        if (to - from == 10) {
            note(Scalar.DATE, days);
            return true;
        }
        int end = data[to - 1] == 'Z' ? to - 1 : to;
        int length = end - from;
        boolean iso = length >= 19
                && (data[from + 10] == 'T' || data[from + 10] == ' ')
                && IsoText.seconds(data, from + 11) >= 0
                && (length == 19
                        || (length <= 26 && data[from + 19] == '.' && Digits.whole(data, from + 20, end) >= 0));
        if (iso) {
            note(end < to ? TimeType.INSTANT : TimeType.DATE_TIME, days);
        }
        return iso;
    }

    private @Nullable Moment read(String text) {
        try {
            return TimeText.read(text, order == Spelling.PLAIN, this::askOrder, false);
        } catch (DateTimeException | Misfit notATime) {
            return null;
        }
    }

    private Spelling askOrder() {
        dependsOnOrder = true;
        return order;
    }

    private void note(Type kind, long days) {
        fitsNanos &= Math.abs(days) < 106_750;
        if (type == null || (type == Scalar.DATE && kind.equals(TimeType.DATE_TIME))) {
            type = kind;
        } else if (!type.equals(kind) && !(kind == Scalar.DATE && type.equals(TimeType.DATE_TIME))) {
            possible = false;
        }
    }
}
