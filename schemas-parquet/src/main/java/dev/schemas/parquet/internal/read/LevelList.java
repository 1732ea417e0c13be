package dev.schemas.parquet.internal.read;

import dev.schemas.vector.Selections;
import java.util.stream.IntStream;

/**
 * The repetition or the definition levels of a page, with marks by which any row or value is found quickly.
 *
 * @param usual the level that is counted: the one that begins a row, or the one of a value
 * @param marks how often it occurs before each stride of levels, and before the end
 * @param seen has bit {@code n % 32} set if level {@code n} occurs
 */
record LevelList(short[] levels, int usual, int[] marks, int seen) {
    private static final int STRIDE = 512;

    interface Decoder {
        void read(int[] out, int count);
    }

    static LevelList decode(Decoder decoder, int entries, int usual) {
        short[] levels = new short[entries];
        int[] marks = new int[(entries + STRIDE - 1) / STRIDE + 1];
        int[] part = new int[Math.min(entries, STRIDE)];
        int seen = 0;
        for (int stride = 0; stride < marks.length - 1; stride++) {
            int at = stride * STRIDE;
            int count = Math.min(STRIDE, entries - at);
            decoder.read(part, count);
            marks[stride + 1] = marks[stride] + count(part, count, usual);
            seen |= seen(part, count);
            narrow(part, count, levels, at);
        }
        return new LevelList(levels, usual, marks, seen);
    }

    // Apart, and on ints, these loops compile to vector instructions.
    private static int count(int[] levels, int length, int level) {
        int count = 0;
        for (int i = 0; i < length; i++) {
            count += ((levels[i] ^ level) - 1) >>> 31;
        }
        return count;
    }

    private static int seen(int[] levels, int length) {
        int seen = 0;
        for (int i = 0; i < length; i++) {
            seen |= 1 << levels[i];
        }
        return seen;
    }

    private static void narrow(int[] levels, int length, short[] out, int at) {
        for (int i = 0; i < length; i++) {
            out[at + i] = (short) levels[i];
        }
    }

    /** Tells whether a level is above {@code max}. None has more bits than it. */
    boolean exceeds(int max) {
        return max < Integer.SIZE
                ? seen >>> max >>> 1 != 0
                : IntStream.range(0, levels.length).anyMatch(entry -> levels[entry] > max);
    }

    int usualBefore(int entry) {
        if (entry == levels.length) {
            return marks[marks.length - 1];
        }
        int count = marks[entry / STRIDE];
        for (int i = entry - entry % STRIDE; i < entry; i++) {
            count += ((levels[i] ^ usual) - 1) >>> 31;
        }
        return count;
    }

    /** Returns where the usual level occurs after it has occurred {@code times} times. */
    int indexOfUsual(int times) {
        int stride = Selections.rowOfElement(marks, marks.length - 1, times);
        int entry = stride * STRIDE;
        for (int count = marks[stride]; count <= times; entry++) {
            count += ((levels[entry] ^ usual) - 1) >>> 31;
        }
        return entry - 1;
    }
}
