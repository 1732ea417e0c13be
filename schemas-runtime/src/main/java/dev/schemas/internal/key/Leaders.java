package dev.schemas.internal.key;

import dev.schemas.vector.Selections;
import dev.schemas.vector.Vector;
import dev.schemas.vector.VectorBuilder;
import java.util.Arrays;
import java.util.List;

/**
 * Tells which rows may be among the first few of their group. It knows a row by one word of its first sort key, and rules
 * it out only once enough rows of the group are strictly before it, so ties, further keys and the order in which rows
 * come do not matter. Used by one thread at a time.
 */
public final class Leaders {
    private final int places;
    private final boolean descending;
    private final long mostWords;
    private final KeyTable groups = new KeyTable();

    /** For each group, a heap of the least words, with the greatest of them first. */
    private long[] heaps = new long[0];

    private boolean full;

    /** Looks for the first {@code places} rows. Past about {@code mostBytes} it lets all further rows through. */
    public Leaders(int places, boolean descending, long mostBytes) {
        this.places = places;
        this.descending = descending;
        this.mostWords = Math.min(mostBytes / Long.BYTES / 4, 1 << 28);
    }

    /** Takes rows into account, and returns those that the rows so far, these included, do not rule out. */
    public int[] add(List<Vector> keys, Vector sortKey, int size) {
        if (!full) {
            int[] groupOf = groups.add(keys, size);
            long needed = (long) groups.size() * places;
            full = needed + groups.bytes() / Long.BYTES / 2 > mostWords;
            if (!full) {
                grow((int) needed);
                return contenders(groupOf, SortWords.leading(sortKey, descending));
            }
        }
        return Selections.range(0, size);
    }

    private void grow(int needed) {
        int length = heaps.length;
        if (needed > length) {
            heaps = Arrays.copyOf(heaps, VectorBuilder.grown(length, needed));
            Arrays.fill(heaps, length, heaps.length, Long.MAX_VALUE);
        }
    }

    private int[] contenders(int[] groupOf, long[] words) {
        int[] rows = Selections.range(0, words.length);
        int count = keep(groupOf, words, rows, rows.length);
        for (int i = 0; i < count; i++) {
            offer(groupOf[rows[i]] * places, words[rows[i]]);
        }
        return Arrays.copyOf(rows, keep(groupOf, words, rows, count));
    }

    private int keep(int[] groupOf, long[] words, int[] rows, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            rows[kept] = row;
            kept += 1 - (int) Selections.isLess(heaps[groupOf[row] * places], words[row]);
        }
        return kept;
    }

    private void offer(int heap, long word) {
        if (word >= heaps[heap]) {
            return;
        }
        int at = 0;
        for (int child = 1; child < places; child = 2 * at + 1) {
            child += child + 1 < places && heaps[heap + child + 1] > heaps[heap + child] ? 1 : 0;
            if (heaps[heap + child] <= word) {
                break;
            }
            heaps[heap + at] = heaps[heap + child];
            at = child;
        }
        heaps[heap + at] = word;
    }
}
