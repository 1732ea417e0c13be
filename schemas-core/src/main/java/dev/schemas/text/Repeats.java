package dev.schemas.text;

import dev.schemas.vector.Words;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds the distinct values of a column that has few, such as countries or states. Each is then checked, hashed and
 * made into a String once for a batch, and not once for each row.
 */
final class Repeats {
    private static final int FEWEST_ROWS = 256;
    private static final int MOST_VALUES = 400;
    private static final int SLOT_BITS = 11;

    /** Where this many values come with hardly a repeat, the search ends early. */
    private static final int TRIAL_VALUES = 100;

    private final Slices text;

    /** Each holds the index of a distinct value plus one, or zero. */
    private final short[] slots = new short[1 << SLOT_BITS];

    // For each distinct value: its first and last eight bytes, and where it lies.
    private final long[] words = new long[2 * MOST_VALUES];
    private final int[] starts = new int[MOST_VALUES];
    private final int[] ends = new int[MOST_VALUES];
    private int count;

    /** For each row the index of its value among {@code distinct}. */
    record Found(int[] ids, Slices distinct) {}

    private Repeats(Slices text) {
        this.text = text;
    }

    /** Returns null if the values are too many for this to pay. */
    static @Nullable Found find(Slices text) {
        return text.count() < FEWEST_ROWS ? null : new Repeats(text).find();
    }

    private @Nullable Found find() {
        int[] ids = new int[FEWEST_ROWS];
        if (!number(ids, 0)) {
            return null;
        }
        ids = Arrays.copyOf(ids, text.count());
        return number(ids, FEWEST_ROWS) ? new Found(ids, new Slices(text.data(), starts, ends, count, null)) : null;
    }

    private boolean number(int[] ids, int firstRow) {
        byte[] data = text.data();
        int[] rowStarts = text.starts();
        int[] rowEnds = text.ends();
        int most = Math.min(MOST_VALUES, text.count() / 4);
        for (int row = firstRow; row < ids.length; row++) {
            int from = rowStarts[row];
            int length = rowEnds[row] - from;
            int surplus = (length - 8) & ~((length - 8) >> 31);
            long mask = Words.firstBytes(length - surplus);
            long first = Words.getPadded(data, from) & mask;
            long last = Words.getPadded(data, from + surplus) & mask;
            int slot = (int) (((first + 31 * last + length) * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - SLOT_BITS));
            int id = slots[slot] - 1;
            while (id >= 0 && !isSame(id, first, last, from, length)) {
                slot = (slot + 1) & (slots.length - 1);
                id = slots[slot] - 1;
            }
            if (id < 0) {
                if (count == most || (count == TRIAL_VALUES && row < TRIAL_VALUES + TRIAL_VALUES / 8)) {
                    return false;
                }
                id = count++;
                slots[slot] = (short) count;
                words[2 * id] = first;
                words[2 * id + 1] = last;
                starts[id] = from;
                ends[id] = from + length;
            }
            ids[row] = id;
        }
        return true;
    }

    private boolean isSame(int id, long first, long last, int from, int length) {
        return ((words[2 * id] ^ first) | (words[2 * id + 1] ^ last) | (ends[id] - starts[id] - length)) == 0
                && (length <= 16 || Arrays.equals(text.data(), from, from + length, text.data(), starts[id], ends[id]));
    }
}
