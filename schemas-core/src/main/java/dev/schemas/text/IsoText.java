package dev.schemas.text;

import dev.schemas.vector.Words;

/** Reads ISO dates and times by position. Gives {@link LongParser#LEFT} for any other spelling. */
final class IsoText {
    static final int SECONDS_PER_DAY = 86_400;

    private static final long DATE = 0x30302D30302D3030L; // 00-00-00
    private static final long TIME = 0x30303A30303A3030L; // 00:00:00
    private static final long LIMITS = 0x76767F76767F7676L;
    private static final int[] MONTH_LENGTHS = {0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    private static final int[] DAYS_FROM_MARCH = {0, 306, 337, 0, 31, 61, 92, 122, 153, 184, 214, 245, 275};

    /** The first day of each month of the years 2000 to 2099, and of the one after. */
    private static final int[] MONTH_STARTS = new int[1201];

    static {
        for (int i = 0; i < MONTH_STARTS.length; i++) {
            MONTH_STARTS[i] = (int) days(2000 + i / 12, i % 12 + 1, 1);
        }
    }

    private IsoText() {}

    /** Reads the ten bytes of {@code 2024-05-01} as days since 1970. */
    static long days(byte[] data, int from) {
        long pairs = pairs(Words.get(data, from + 2), DATE);
        int month = (int) (pairs >>> 24) & 0xFF;
        int day = (int) (pairs >>> 48) & 0xFF;
        if (pairs >= 0 && data[from] == '2' && data[from + 1] == '0' && month >= 1 && month <= 12) {
            int index = ((int) pairs & 0xFF) * 12 + month;
            int days = MONTH_STARTS[index - 1] + day - 1;
            return day >= 1 && days < MONTH_STARTS[index] ? days : LongParser.LEFT;
        }
        int century = twoDigits(data, from);
        if ((pairs | century) < 0) {
            return LongParser.LEFT;
        }
        return days(century * 100 + (int) (pairs & 0xFF), month, day);
    }

    /** Reads the ten bytes of {@code 01.05.2024} or {@code 05/01/2024} as days since 1970. */
    static long daysYearLast(byte[] data, int from, boolean dayFirst) {
        byte mark = data[from + 2];
        int first = twoDigits(data, from);
        int second = twoDigits(data, from + 3);
        int year = (int) Digits.whole(data, from + 6, from + 10);
        if (mark < '-' || mark > '/' || data[from + 5] != mark || (first | second | year) < 0) {
            return LongParser.LEFT;
        }
        return dayFirst ? days(year, second, first) : days(year, first, second);
    }

    /** Reads the eight bytes of {@code 17:45:00} as seconds since midnight, or gives a negative number. */
    static long seconds(byte[] data, int from) {
        long pairs = pairs(Words.get(data, from), TIME);
        long hour = pairs & 0xFF;
        long minute = pairs >>> 24 & 0xFF;
        long second = pairs >>> 48 & 0xFF;
        return (pairs | (23 - hour) | (59 - minute) | (59 - second)) < 0 ? -1 : hour * 3600 + minute * 60 + second;
    }

    /** Reads the six bytes of {@code +02:00} as seconds. */
    static long offset(byte[] data, int from) {
        int hours = twoDigits(data, from + 1);
        int minutes = twoDigits(data, from + 4);
        if ((data[from] != '+' && data[from] != '-')
                || data[from + 3] != ':'
                || (hours | minutes | (17 - hours) | (59 - minutes)) < 0) {
            return LongParser.LEFT;
        }
        return (data[from] == '-' ? -60L : 60L) * (hours * 60 + minutes);
    }

    static long days(int year, int month, int day) {
        if (year == 0 || month < 1 || month > 12 || day < 1) {
            return LongParser.LEFT;
        }
        if (day > MONTH_LENGTHS[month] && !(month == 2 && day == 29 && java.time.Year.isLeap(year))) {
            return LongParser.LEFT;
        }
        // Years that start in March end with their leap day.
        int years = year - ((month - 3) >>> 31);
        int centuries = years / 100;
        return 365L * years + (years >> 2) - centuries + (centuries >> 2) + DAYS_FROM_MARCH[month] + day - 719_469;
    }

    /** Turns three pairs of digits with marks between them into numbers at bytes 0, 3 and 6; else negative. */
    private static long pairs(long word, long template) {
        long digits = word ^ template;
        return (((digits + LIMITS) | digits) & Words.HIGH_BITS) != 0 ? -1 : digits * 10 + (digits >>> 8);
    }

    static int twoDigits(byte[] data, int from) {
        int tens = data[from] - '0';
        int ones = data[from + 1] - '0';
        return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? -1 : tens * 10 + ones;
    }
}
