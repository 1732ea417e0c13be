package dev.schemas.text;

import dev.schemas.vector.Times;

/** Reads dates. */
final class DateParser extends LongParser {
    private final TimeText times;
    private final Spelling quickSpelling;
    private final int quickLength;

    DateParser(TimeText times) {
        this.times = times;
        this.quickSpelling = times.known();
        this.quickLength = times.hasPattern() ? -1 : 10;
    }

    @Override
    void quickPass(byte[] data, int[] starts, int[] ends, long[] values) {
        for (int row = 0; row < values.length; row++) {
            values[row] = quick(data, starts[row], ends[row]);
        }
    }

    @Override
    long quick(byte[] data, int from, int to) {
        return to - from == quickLength ? days(data, from, quickSpelling) : byPattern(data, from, to);
    }

    private long byPattern(byte[] data, int from, int to) {
        long seconds = times.fixed == null ? LEFT : times.fixed.seconds(data, from, to);
        return seconds == LEFT ? LEFT : seconds / IsoText.SECONDS_PER_DAY;
    }

    /** Reads a date of ten bytes. */
    static long days(byte[] data, int from, Spelling spelling) {
        long days = IsoText.days(data, from);
        return days == LEFT && (spelling == Spelling.DAY_FIRST || spelling == Spelling.MONTH_FIRST)
                ? IsoText.daysYearLast(data, from, spelling == Spelling.DAY_FIRST)
                : days;
    }

    @Override
    long careful(String text) {
        return Times.days(times.read(text).asDate());
    }
}
