package dev.schemas.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.error.Misfit;
import dev.schemas.type.Field;
import dev.schemas.vector.Words;
import java.util.List;
import java.util.Locale;

/** Reads true/false, yes/no, t/f, y/n and 1/0 in any case, or the two words of a pattern. */
final class BooleanParser extends LongParser {
    private static final List<String> WORDS = List.of("false", "true", "no", "yes", "f", "t", "n", "y", "0", "1");
    private static final long LOWER_CASE = Words.repeat(0x20);

    // For each word, at the slot of its length and first letter: its bytes, its length and its value.
    private static final long[] KEYS = new long[256];
    private static final long[] VALUES = new long[256];

    static {
        for (int i = 0; i < WORDS.size(); i++) {
            byte[] word = WORDS.get(i).getBytes(UTF_8);
            long key = keyOf(Words.getPadded(word, 0), word.length);
            KEYS[slotOf(key, word.length)] = key;
            VALUES[slotOf(key, word.length)] = i % 2;
        }
    }

    private final List<String> words;
    private final int longestQuick;

    BooleanParser(Field field) {
        String pattern = Patterns.of(field);
        this.words = pattern == null ? WORDS : Patterns.booleanWords(field, pattern);
        this.longestQuick = pattern == null ? 5 : 0;
    }

    @Override
    void quickPass(byte[] data, int[] starts, int[] ends, long[] values) {
        for (int row = 0; row < values.length; row++) {
            values[row] = quick(data, starts[row], ends[row]);
        }
    }

    @Override
    long quick(byte[] data, int from, int to) {
        int length = to - from;
        if (length == 0 || length > longestQuick) {
            return LEFT;
        }
        long key = keyOf(Words.getPadded(data, from), length);
        int slot = slotOf(key, length);
        return KEYS[slot] == key ? VALUES[slot] : LEFT;
    }

    @Override
    long careful(String text) {
        int index = words.stream()
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList()
                .indexOf(text.toLowerCase(Locale.ROOT));
        if (index < 0) {
            throw new Misfit(
                    text,
                    longestQuick == 0
                            ? Patterns.mismatch(words.get(1) + "/" + words.get(0))
                            : "is not true or false, yes or no, t or f, y or n, 1 or 0");
        }
        return index % 2;
    }

    private static long keyOf(long word, int length) {
        return ((word | (word >>> 1 & LOWER_CASE)) & Words.firstBytes(length)) | (long) length << 56;
    }

    private static int slotOf(long key, int length) {
        return (((int) key & 31) | length << 5) & 255;
    }
}
