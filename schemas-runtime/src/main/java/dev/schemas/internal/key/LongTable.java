package dev.schemas.internal.key;

import dev.schemas.batch.Batch;
import dev.schemas.vector.Vector;
import java.util.Arrays;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Numbers longs. While the keys lie close together, as ids and dates do, they index an array; after that they go to an
 * open-addressing table in which a key and its number share a cache line.
 */
final class LongTable extends ColumnTable {
    private static final int WIDEST_RANGE_PER_KEY = 8;
    private static final int WIDEST_RANGE_PER_ROW = 64;
    private static final int WIDEST_RANGE = 1 << 26;

    /** The number plus one of the key {@code base + index}, or zero; null once the keys are too far apart. */
    private int @Nullable [] direct = new int[0];

    private long base;
    private int sizeWhenSparse;

    /** Pairs of a key and its number plus one; zero marks a free slot. */
    private long[] slots = new long[4];

    private @Nullable KeyFilter filter;

    @Override
    int[] number(Vector column, boolean add) {
        long[] keys = column.asLongs().values();
        boolean[] nulls = column.nulls();
        int[] ids = new int[column.size()];
        if (add && direct == null && size >= 2 * sizeWhenSparse) {
            tryArrayAgain();
        }
        if (add && direct != null && !covers(direct, keys, ids.length)) {
            cover(direct, keys, nulls, ids.length);
        }
        if (direct != null) {
            index(direct, keys, nulls, ids, add);
        } else if (filter != null && nulls == null) {
            probeCandidates(filter, keys, ids);
        } else {
            probe(keys, nulls, ids, add);
        }
        return ids;
    }

    @Override
    void seal() {
        if (direct == null && size <= KeyFilter.MOST_KEYS) {
            filter = new KeyFilter(keys());
        }
    }

    /** Returns the key of each number; that of null's number is zero. */
    long[] keys() {
        long[] keys = new long[size];
        for (int place = 0; direct != null && place < direct.length; place++) {
            if (direct[place] != 0) {
                keys[direct[place] - 1] = base + place;
            }
        }
        for (int slot = 0; slot < slots.length; slot += 2) {
            if (slots[slot + 1] != 0) {
                keys[(int) slots[slot + 1] - 1] = slots[slot];
            }
        }
        return keys;
    }

    private void probeCandidates(KeyFilter known, long[] keys, int[] ids) {
        int[] rows = new int[ids.length];
        int count = known.candidates(keys, ids.length, rows);
        long[] table = slots;
        Arrays.fill(ids, -1);
        for (int i = 0; i < count; i++) {
            ids[rows[i]] = (int) table[slotOf(table, keys[rows[i]]) + 1] - 1;
        }
    }

    private void index(int[] table, long[] keys, boolean @Nullable [] nulls, int[] ids, boolean add) {
        for (int row = 0; row < ids.length; row++) {
            long place = keys[row] - base;
            if (nulls != null && nulls[row]) {
                ids[row] = nullId(add);
            } else if (place < 0 || place >= table.length) {
                ids[row] = -1;
            } else {
                if (add && table[(int) place] == 0) {
                    table[(int) place] = ++size;
                }
                ids[row] = table[(int) place] - 1;
            }
        }
    }

    private boolean covers(int[] table, long[] keys, int count) {
        long signs = 0;
        for (int row = 0; row < count; row++) {
            signs |= (keys[row] - base) | (table.length - 1L - (keys[row] - base));
        }
        return signs >= 0;
    }

    /** Widens the array to hold a batch's keys, or gives it up. Places wrap around, so the ends of long are no special case. */
    private void cover(int[] table, long[] keys, boolean @Nullable [] nulls, int count) {
        long low = table.length == 0 ? Long.MAX_VALUE : 0;
        long high = table.length == 0 ? Long.MIN_VALUE : table.length - 1L;
        for (int row = 0; row < count; row++) {
            if (nulls == null || !nulls[row]) {
                low = Math.min(low, keys[row] - base);
                high = Math.max(high, keys[row] - base);
            }
        }
        if (low > high || (low == 0 && high == table.length - 1L)) {
            return;
        }
        long widest = Math.min(
                WIDEST_RANGE,
                (long) WIDEST_RANGE_PER_KEY * (size + count)
                        + (long) WIDEST_RANGE_PER_ROW * Math.min(count, Batch.TARGET_ROWS));
        if (Long.compareUnsigned(high - low, widest) >= 0) {
            giveUp(table);
            return;
        }
        int slack = table.length / 4;
        int below = low < 0 ? slack : 0;
        int[] wider = new int[(int) (high - low) + 1 + below + (high >= table.length ? slack : 0)];
        if (table.length > 0) {
            System.arraycopy(table, 0, wider, below - (int) low, table.length);
        }
        base += low - below;
        direct = wider;
    }

    /** Keys that came in no order fill their range only after a while. */
    private void tryArrayAgain() {
        long[] keys = keys();
        int nullId = nullId(false);
        LongSummaryStatistics range = IntStream.range(0, size)
                .filter(id -> id != nullId)
                .mapToLong(id -> keys[id])
                .summaryStatistics();
        sizeWhenSparse = Math.max(size, CACHED_KEYS);
        if (range.getCount() > 0
                && Long.compareUnsigned(
                                range.getMax() - range.getMin(),
                                Math.min(WIDEST_RANGE, (long) WIDEST_RANGE_PER_KEY * size))
                        < 0) {
            base = range.getMin();
            int[] table = new int[(int) (range.getMax() - base) + 1];
            for (int id = 0; id < size; id++) {
                if (id != nullId) {
                    table[(int) (keys[id] - base)] = id + 1;
                }
            }
            direct = table;
            slots = new long[4];
        }
    }

    private void giveUp(int[] table) {
        direct = null;
        sizeWhenSparse = Math.max(size, CACHED_KEYS);
        slots = new long[Math.max(32, 8 * Integer.highestOneBit(size))];
        for (int place = 0; place < table.length; place++) {
            if (table[place] != 0) {
                put(slots, base + place, table[place]);
            }
        }
    }

    private void probe(long[] keys, boolean @Nullable [] nulls, int[] ids, boolean add) {
        for (int row = 0; row < ids.length; row++) {
            if (row % BLOCK == 0 && size > CACHED_KEYS) {
                warm(keys, row, Math.min(row + BLOCK, ids.length));
            }
            if (nulls != null && nulls[row]) {
                ids[row] = nullId(add);
                continue;
            }
            long[] table = slots;
            int id = (int) table[slotOf(table, keys[row]) + 1] - 1;
            ids[row] = id < 0 && add ? insert(keys[row]) : id;
        }
    }

    /** Reads the slots that look-ups will need, so that their cache misses overlap. */
    private void warm(long[] keys, int from, int to) {
        long[] table = slots;
        long sum = 0;
        for (int row = from; row < to; row++) {
            sum += table[firstSlot(keys[row], table.length - 2)];
        }
        warmed = (int) sum;
    }

    private static int firstSlot(long key, int mask) {
        return (int) (((key ^ (key >>> 32)) * GOLDEN_RATIO) >>> 32 >>> Integer.numberOfLeadingZeros(mask)) & mask;
    }

    private static int slotOf(long[] table, long key) {
        int mask = table.length - 2;
        int slot = firstSlot(key, mask);
        while (table[slot] != key && table[slot + 1] != 0) {
            slot = (slot + 2) & mask;
        }
        return slot;
    }

    private static void put(long[] table, long key, long numberPlusOne) {
        int slot = slotOf(table, key);
        table[slot] = key;
        table[slot + 1] = numberPlusOne;
    }

    private int insert(long key) {
        put(slots, key, ++size);
        if (size > slots.length / 4) {
            long[] grown = new long[2 * doubled(slots.length / 2)];
            for (int old = 0; old < slots.length; old += 2) {
                if (slots[old + 1] != 0) {
                    put(grown, slots[old], slots[old + 1]);
                }
            }
            slots = grown;
        }
        return size - 1;
    }

    @Override
    long bytes() {
        return direct != null ? 4L * direct.length : 8L * slots.length + (filter == null ? 0 : filter.bytes());
    }
}
