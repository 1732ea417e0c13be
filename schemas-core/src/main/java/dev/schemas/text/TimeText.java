package dev.schemas.text;

import dev.schemas.error.Misfit;
import dev.schemas.type.Field;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import dev.schemas.vector.Decimals;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads dates and times as people spell them: ISO, dotted, slashed, with English month names, or by a pattern. */
final class TimeText {
    private static final int LONGEST = 200;
    private static final Pattern ISO = pattern("(\\d{4}|[+-]\\d{4,9})(-)(\\d\\d)-(\\d\\d)");
    private static final Pattern YEAR_FIRST = pattern("(\\d{4})([-/.])(\\d\\d?)\\2(\\d\\d?)");
    private static final Pattern COMPACT = pattern("(\\d{4})()(\\d\\d)(\\d\\d)");
    private static final Pattern YEAR_LAST = pattern("(\\d\\d?)([-/.]) ?(\\d\\d?)\\2 ?(\\d{4})");
    private static final Pattern DAY_THEN_NAME =
            pattern("(?<day>\\d\\d?)(?:st|nd|rd|th|\\.)?[-/ ]?(?<month>[a-z]{3,9})\\.?,?[-/ ]?(?<year>\\d{4})");
    private static final Pattern NAME_THEN_DAY =
            pattern("(?<month>[a-z]{3,9})\\.?[-/ ](?<day>\\d\\d?)(?:st|nd|rd|th)?(?:, ?|[-/ ])(?<year>\\d{4})");
    private static final Pattern CLOCK = Pattern.compile(
            "(?:^|T|,? +)(\\d\\d?):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d{1,9})0*)?)?(?:[ \u202F]?([ap])m)?"
                    + "(?: ?(Z|UTC|GMT|[+-]\\d\\d(?::?\\d\\d(?::\\d\\d)?)?))?",
            Pattern.CASE_INSENSITIVE);

    private final Type type;
    private final @Nullable TimePattern pattern;

    /** The same pattern, if values can be read by position. */
    final @Nullable FixedPattern fixed;

    private final Spelling known;
    private final boolean secret;
    private final Supplier<Spelling> spelling;

    /** Takes the spelling from the field's pattern, else from {@code known}, else from {@code later}. */
    TimeText(Field field, @Nullable Spelling known, Supplier<Spelling> later) {
        String format = Patterns.of(field);
        this.type = field.type();
        this.secret = field.has(Trait.Sensitive.class);
        this.pattern = format == null ? null : new TimePattern(field, format);
        FixedPattern places = FixedPattern.of(field.type(), format);
        this.fixed = places != null && places.isComplete() ? places : null;
        this.known = known == null ? Spelling.UNKNOWN : known;
        this.spelling = known == null ? later : () -> known;
    }

    static boolean applies(Type type) {
        return type instanceof TimeType
                || type == Scalar.DATE
                || type == Scalar.OFFSET_DATE_TIME
                || type == Scalar.YEAR_MONTH;
    }

    boolean hasPattern() {
        return pattern != null;
    }

    Spelling known() {
        return known;
    }

    Moment read(String text) {
        if (pattern != null) {
            return pattern.read(text);
        }
        Moment moment;
        try {
            moment = read(text, known == Spelling.PLAIN, spelling, secret);
        } catch (DateTimeException e) {
            throw new Misfit(text, "is not a date or time that exists");
        }
        if (moment == null) {
            throw new Misfit(text, "is not " + example() + "; name any other spelling with @Format");
        }
        return moment;
    }

    /** Returns the order of day and month that a text proves, or null if it proves none. */
    static @Nullable Spelling evidence(String text) {
        Matcher date = YEAR_LAST.matcher(text);
        if (!date.lookingAt()) {
            return null;
        }
        int first = number(date, 1);
        int second = number(date, 3);
        if (Math.min(first, second) < 1 || Math.min(first, second) > 12 || Math.max(first, second) > 31) {
            return null;
        }
        return first > 12 ? Spelling.DAY_FIRST : second > 12 ? Spelling.MONTH_FIRST : null;
    }

    /** Returns null for an unknown spelling, and throws {@link DateTimeException} for a day or hour that is none. */
    static @Nullable Moment read(String text, boolean onlyIso, Supplier<Spelling> spelling, boolean secret) {
        if (text.length() > LONGEST) {
            return null;
        }
        for (Pattern shape : onlyIso ? List.of(ISO) : List.of(ISO, YEAR_LAST, YEAR_FIRST, COMPACT)) {
            Matcher date = shape.matcher(text);
            if (date.lookingAt()) {
                return withClock(
                        shape.equals(YEAR_LAST)
                                ? yearLast(date, spelling, secret)
                                : LocalDate.of(number(date, 1), number(date, 3), number(date, 4)),
                        text,
                        date.end());
            }
        }
        for (Pattern shape : onlyIso ? List.<Pattern>of() : List.of(DAY_THEN_NAME, NAME_THEN_DAY)) {
            Matcher date = shape.matcher(text);
            Month month = date.lookingAt() ? month(date.group("month")) : null;
            if (month != null) {
                int year = Integer.parseInt(date.group("year"));
                return withClock(LocalDate.of(year, month, Integer.parseInt(date.group("day"))), text, date.end());
            }
        }
        return withClock(null, text, 0);
    }

    private static LocalDate yearLast(Matcher date, Supplier<Spelling> spelling, boolean secret) {
        int first = number(date, 1);
        int second = number(date, 3);
        int year = number(date, 4);
        LocalDate dayFirst = second > 12 ? null : LocalDate.of(year, second, first);
        LocalDate monthFirst = first > 12 && dayFirst != null ? null : LocalDate.of(year, first, second);
        Spelling chosen = first == second ? Spelling.DAY_FIRST : spelling.get();
        if (chosen == Spelling.UNKNOWN && dayFirst != null && monthFirst != null) {
            String mark = date.group(2);
            throw new Misfit(
                    date.group(),
                    (secret ? "could have the day or the month first" : "could be " + dayFirst + " or " + monthFirst)
                            + ", and no value in the column tells which; say"
                            + " @Format(\"d" + mark + "M" + mark + "yyyy\") or dayFirst() for the first, @Format(\"M"
                            + mark + "d" + mark + "yyyy\") or monthFirst() for the second");
        }
        boolean startsWithDay = chosen == Spelling.DAY_FIRST || (chosen == Spelling.UNKNOWN && monthFirst == null);
        LocalDate read = startsWithDay ? dayFirst : monthFirst;
        if (read == null) {
            throw new Misfit(
                    date.group(),
                    "is not a date with the " + (startsWithDay ? "day" : "month")
                            + " first, which is how this column is spelt");
        }
        return read;
    }

    private static @Nullable Moment withClock(@Nullable LocalDate date, String text, int from) {
        if (date != null && from == text.length()) {
            return new Moment(date, null, null);
        }
        Matcher clock = CLOCK.matcher(text).region(from, text.length());
        if (!clock.matches()) {
            return null;
        }
        int hour = number(clock, 1);
        if (clock.group(5) != null) {
            if (hour < 1 || hour > 12) {
                return null;
            }
            hour = hour % 12 + (clock.group(5).equalsIgnoreCase("p") ? 12 : 0);
        }
        int nanos = clock.group(4) == null
                ? 0
                : number(clock, 4)
                        * (int) Decimals.powerOfTen(9 - clock.group(4).length());
        String zone = clock.group(6);
        return new Moment(
                date,
                LocalTime.of(hour, number(clock, 2), clock.group(3) == null ? 0 : number(clock, 3), nanos),
                zone == null ? null : Character.isLetter(zone.charAt(0)) ? ZoneOffset.UTC : ZoneOffset.of(zone));
    }

    private static @Nullable Month month(String name) {
        String upper = name.toUpperCase(Locale.ROOT);
        return Arrays.stream(Month.values())
                .filter(month -> month.name().equals(upper)
                        || (upper.length() <= 4 && month.name().startsWith(upper)))
                .findFirst()
                .orElse(null);
    }

    private String example() {
        if (type == Scalar.DATE) {
            return "a date such as 2024-05-31";
        }
        return switch (type instanceof TimeType time ? time.kind() : TimeType.Kind.INSTANT) {
            case TIME -> "a time such as 17:45:00";
            case DATE_TIME -> "a date and time such as 2024-05-31T17:45:00";
            case INSTANT -> "a point in time such as 2024-05-31T17:45:00Z";
        };
    }

    private static int number(Matcher matcher, int group) {
        return Integer.parseInt(matcher.group(group));
    }

    private static Pattern pattern(String date) {
        return Pattern.compile(date + "(?!\\d)", Pattern.CASE_INSENSITIVE);
    }
}
