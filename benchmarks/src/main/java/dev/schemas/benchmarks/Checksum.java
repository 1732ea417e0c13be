package dev.schemas.benchmarks;

import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Folds rows, in order, into a number. It is cheap enough to run inside the timing. */
final class Checksum {
    private long value;

    static long mix(long a, long b) {
        long mixed = (a * 31 + b) * 0x9E3779B97F4A7C15L;
        return mixed ^ (mixed >>> 29);
    }

    /** Takes a text's length and its first, middle and last characters, which between them vary with every generated value. */
    static long of(@Nullable String text) {
        if (text == null || text.isEmpty()) {
            return text == null ? -1 : 0;
        }
        int length = text.length();
        return ((length * 131L + text.charAt(0)) * 131 + text.charAt(length / 2)) * 131 + text.charAt(length - 1);
    }

    static <T> long of(Iterable<T> rows, ToLongFunction<T> checksum) {
        Checksum sum = new Checksum();
        rows.forEach(row -> sum.add(checksum.applyAsLong(row)));
        return sum.value;
    }

    void add(long row) {
        value = value * 1_000_003 + row;
    }

    long value() {
        return value;
    }
}
