package dev.schemas.internal.key;

import dev.schemas.vector.BytesVector;
import dev.schemas.vector.DictionaryVector;
import dev.schemas.vector.Vector;
import dev.schemas.vector.VectorBuilder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An open-addressing table of byte strings. An entry of a shared dictionary is looked up once. */
final class BytesTable extends ColumnTable {
    private static final int LARGEST_CACHED_DICTIONARY = 1 << 17;

    /** A hash in the upper half and a number plus one in the lower; zero marks a free slot. */
    private long[] slots = new long[16];

    private byte[] data = new byte[64];
    private int used;
    /** The start and end in {@code data} of each number's value. */
    private int[] bounds = new int[32];

    // Threads that only look keys up may race on these caches; they would store the same numbers.
    private final @Nullable Cache[] caches = new Cache[16];

    /** Holds, for each entry of a dictionary, its number plus two, or zero while that is unknown. */
    private record Cache(BytesVector dictionary, int[] ids, boolean adding) {}

    @Override
    int[] number(Vector column, boolean add) {
        int[] ids = new int[column.size()];
        boolean[] nulls = column.nulls();
        BytesVector values = column instanceof DictionaryVector encoded ? encoded.dictionary() : column.asBytes();
        int[] entries = column instanceof DictionaryVector encoded ? encoded.ids() : null;
        int[] known = entries != null && values.size() <= LARGEST_CACHED_DICTIONARY ? cacheOf(values, add) : null;
        if (known == null) {
            numberEach(values, entries, nulls, ids, add);
            return ids;
        }
        for (int row = 0; row < ids.length; row++) {
            if (nulls != null && nulls[row]) {
                ids[row] = nullId(add);
                continue;
            }
            int entry = entries == null ? row : entries[row];
            if (known[entry] == 0) {
                known[entry] = lookUp(values, entry, hash(values, entry), add) + 2;
            }
            ids[row] = known[entry] - 2;
        }
        return ids;
    }

    private void numberEach(
            BytesVector values, int @Nullable [] entries, boolean @Nullable [] nulls, int[] ids, boolean add) {
        for (int from = 0; from < ids.length; from += BLOCK) {
            int to = Math.min(from + BLOCK, ids.length);
            for (int row = from; row < to; row++) {
                ids[row] = nulls != null && nulls[row] ? 0 : hash(values, entries == null ? row : entries[row]);
            }
            if (size > CACHED_KEYS) {
                warm(ids, from, to);
            }
            for (int row = from; row < to; row++) {
                ids[row] = nulls != null && nulls[row]
                        ? nullId(add)
                        : lookUp(values, entries == null ? row : entries[row], ids[row], add);
            }
        }
    }

    /** Reads the slots, then the bounds, then the bytes that look-ups will need, so that their cache misses overlap. */
    private void warm(int[] hashes, int from, int to) {
        int[] next = new int[to - from];
        for (int row = from; row < to; row++) {
            next[row - from] = (int) slots[hashes[row] & (slots.length - 1)];
        }
        for (int i = 0; i < next.length; i++) {
            next[i] = bounds[2 * Math.max(0, next[i] - 1)];
        }
        int sum = 0;
        for (int start : next) {
            sum += data[Math.min(start, data.length - 1)];
        }
        warmed = sum;
    }

    private static int hash(BytesVector values, int entry) {
        return (int) (Hashes.of(values.data(), values.offsets()[entry], values.offsets()[entry + 1]) >>> 32);
    }

    private int[] cacheOf(BytesVector dictionary, boolean add) {
        int index = System.identityHashCode(dictionary) & (caches.length - 1);
        Cache cache = caches[index];
        if (cache == null || cache.dictionary() != dictionary || cache.adding() != add) {
            cache = new Cache(dictionary, new int[dictionary.size()], add);
            caches[index] = cache;
        }
        return cache.ids();
    }

    private int lookUp(BytesVector values, int index, int hash, boolean add) {
        byte[] bytes = values.data();
        int from = values.offsets()[index];
        int to = values.offsets()[index + 1];
        int mask = slots.length - 1;
        int slot = hash & mask;
        for (long entry = slots[slot]; entry != 0; entry = slots[slot]) {
            int id = (int) entry - 1;
            if ((int) (entry >>> 32) == hash
                    && Arrays.equals(data, bounds[2 * id], bounds[2 * id + 1], bytes, from, to)) {
                return id;
            }
            slot = (slot + 1) & mask;
        }
        return add ? insert(slot, hash, bytes, from, to) : -1;
    }

    private int insert(int slot, int hash, byte[] bytes, int from, int to) {
        int id = size++;
        if (2 * id + 2 > bounds.length) {
            bounds = Arrays.copyOf(bounds, 2 * bounds.length);
        }
        if (to - from > data.length - used) {
            data = Arrays.copyOf(data, VectorBuilder.grown(data.length, (long) used + to - from));
        }
        System.arraycopy(bytes, from, data, used, to - from);
        bounds[2 * id] = used;
        used += to - from;
        bounds[2 * id + 1] = used;
        slots[slot] = (long) hash << 32 | (id + 1L);
        if (size > slots.length / 2) {
            long[] grown = new long[doubled(slots.length)];
            for (long entry : slots) {
                if (entry != 0) {
                    int moved = (int) (entry >>> 32) & (grown.length - 1);
                    while (grown[moved] != 0) {
                        moved = (moved + 1) & (grown.length - 1);
                    }
                    grown[moved] = entry;
                }
            }
            slots = grown;
        }
        return id;
    }

    @Override
    long bytes() {
        return 8L * slots.length + data.length + 4L * bounds.length;
    }
}
