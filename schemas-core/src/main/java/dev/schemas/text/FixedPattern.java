package dev.schemas.text;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Vector;
import java.time.LocalDate;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A time pattern in which each digit has its place, such as {@code dd.MM.yyyy HH:mm}. It reads and writes by position,
 * many times as fast as the JDK's formatter, to which it leaves every other pattern and every odd value.
 */
public final class FixedPattern {
    private static final Pattern FIXED = Pattern.compile("(?:yyyy|uuuu|MM|dd|HH|mm|ss|'T'|[-/.:,_ ])++");
    private static final List<String> PARTS = List.of("yyyy", "MM", "dd", "HH", "mm", "ss");
    private static final long FIRST_SECOND = LocalDate.of(1, 1, 1).toEpochDay() * IsoText.SECONDS_PER_DAY;
    private static final long END_SECOND = LocalDate.of(10_000, 1, 1).toEpochDay() * IsoText.SECONDS_PER_DAY;

    private final Type type;
    private final byte[] template;
    private final int[] literals;

    /** Where each of the parts starts, or -1. */
    private final int[] places;

    private FixedPattern(Type type, String layout) {
        this.type = type;
        this.template = layout.getBytes(US_ASCII);
        this.places = PARTS.stream().mapToInt(layout::indexOf).toArray();
        this.literals = IntStream.range(0, template.length)
                .filter(at -> "yMdHms".indexOf(template[at]) < 0)
                .toArray();
    }

    /** Takes a pattern that is valid for the type, and returns null unless it is of this kind. */
    public static @Nullable FixedPattern of(Type type, @Nullable String pattern) {
        if (pattern == null
                || !(type == Scalar.DATE || type instanceof TimeType)
                || pattern.contains("''")
                || !FIXED.matcher(pattern).matches()) {
            return null;
        }
        String layout = pattern.replace("'", "").replace('u', 'y');
        boolean eachOnce = PARTS.stream().allMatch(part -> layout.indexOf(part) == layout.lastIndexOf(part));
        return eachOnce ? new FixedPattern(type, layout) : null;
    }

    /** Tells whether the pattern has just the parts that make a value of its type. Seconds may be missing. */
    boolean isComplete() {
        boolean dated = !(type instanceof TimeType time && time.kind() == TimeType.Kind.TIME);
        boolean timed = type != Scalar.DATE;
        return IntStream.range(0, 5).allMatch(part -> (places[part] >= 0) == (part < 3 ? dated : timed))
                && (timed || places[5] < 0);
    }

    /** Reads seconds since 1970, or since midnight for a time of day, or gives {@link LongParser#LEFT}. */
    long seconds(byte[] data, int from, int to) {
        if (to - from != template.length) {
            return LongParser.LEFT;
        }
        int wrong = 0;
        for (int at : literals) {
            wrong |= data[from + at] == template[at] ? 0 : -1;
        }
        int hour = pair(data, from, places[3]);
        int minute = pair(data, from, places[4]);
        int second = pair(data, from, places[5]);
        if ((wrong | hour | minute | second | (23 - hour) | (59 - minute) | (59 - second)) < 0) {
            return LongParser.LEFT;
        }
        long days = 0;
        if (places[0] >= 0) {
            int century = pair(data, from, places[0]);
            int year = pair(data, from, places[0] + 2);
            days = (century | year) < 0
                    ? LongParser.LEFT
                    : IsoText.days(100 * century + year, pair(data, from, places[1]), pair(data, from, places[2]));
        }
        return days == LongParser.LEFT ? days : days * IsoText.SECONDS_PER_DAY + hour * 3600L + minute * 60L + second;
    }

    /** Spells a column, or returns null if one of its years has more than four digits or is before 1. */
    public @Nullable BytesVector print(Vector column) {
        LongVector values = column.asLongs();
        long ticks = type instanceof TimeType time ? time.ticksPerSecond() : 0;
        byte[] out = new byte[Math.multiplyExact(values.size(), template.length)];
        int[] offsets = new int[values.size() + 1];
        int at = 0;
        for (int row = 0; row < values.size(); row++) {
            if (!values.isNull(row)) {
                long seconds =
                        ticks == 0 ? values.get(row) * IsoText.SECONDS_PER_DAY : Math.floorDiv(values.get(row), ticks);
                if (seconds < FIRST_SECOND || seconds >= END_SECOND) {
                    return null;
                }
                spell(seconds, out, at);
                at += template.length;
            }
            offsets[row + 1] = at;
        }
        return new BytesVector(values.size(), out, offsets, values.nulls());
    }

    private void spell(long seconds, byte[] out, int at) {
        System.arraycopy(template, 0, out, at, template.length);
        LocalDate date = LocalDate.ofEpochDay(Math.floorDiv(seconds, IsoText.SECONDS_PER_DAY));
        int clock = Math.floorMod(seconds, IsoText.SECONDS_PER_DAY);
        if (places[0] >= 0) {
            put(date.getYear() / 100, out, at, places[0]);
            put(date.getYear() % 100, out, at, places[0] + 2);
        }
        put(date.getMonthValue(), out, at, places[1]);
        put(date.getDayOfMonth(), out, at, places[2]);
        put(clock / 3600, out, at, places[3]);
        put(clock / 60 % 60, out, at, places[4]);
        put(clock % 60, out, at, places[5]);
    }

    private static int pair(byte[] data, int from, int place) {
        return place < 0 ? 0 : IsoText.twoDigits(data, from + place);
    }

    private static void put(int pair, byte[] out, int at, int place) {
        if (place >= 0) {
            out[at + place] = (byte) ('0' + pair / 10);
            out[at + place + 1] = (byte) ('0' + pair % 10);
        }
    }
}
