package dev.schemas.internal.key;

import dev.schemas.vector.Vector;

/** An open-addressing table of longs. A key and its number share a cache line. */
final class LongTable extends ColumnTable {
    /** Pairs of a key and its number plus one; zero marks a free slot. */
    private long[] slots = new long[32];

    @Override
    int[] number(Vector column, boolean add) {
        long[] keys = column.asLongs().values();
        boolean[] nulls = column.nulls();
        int[] ids = new int[column.size()];
        for (int row = 0; row < ids.length; row++) {
            if (nulls != null && nulls[row]) {
                ids[row] = nullId(add);
                continue;
            }
            long[] table = slots;
            int slot = slotOf(table, keys[row]);
            int id = (int) table[slot + 1] - 1;
            ids[row] = id < 0 && add ? insert(slot, keys[row]) : id;
        }
        return ids;
    }

    private static int slotOf(long[] table, long key) {
        int mask = table.length - 2;
        int slot = (int) (((key ^ key >>> 32) * GOLDEN_RATIO) >>> 32 >>> Integer.numberOfLeadingZeros(mask)) & mask;
        while (table[slot] != key && table[slot + 1] != 0) {
            slot = (slot + 2) & mask;
        }
        return slot;
    }

    private int insert(int slot, long key) {
        slots[slot] = key;
        slots[slot + 1] = ++size;
        if (size > slots.length / 4) {
            long[] grown = new long[2 * doubled(slots.length / 2)];
            for (int old = 0; old < slots.length; old += 2) {
                if (slots[old + 1] != 0) {
                    int moved = slotOf(grown, slots[old]);
                    grown[moved] = slots[old];
                    grown[moved + 1] = slots[old + 1];
                }
            }
            slots = grown;
        }
        return size - 1;
    }

    @Override
    long bytes() {
        return 8L * slots.length;
    }
}
