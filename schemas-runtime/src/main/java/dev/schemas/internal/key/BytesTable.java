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
        for (int row = 0; row < ids.length; row++) {
            if (nulls != null && nulls[row]) {
                ids[row] = nullId(add);
                continue;
            }
            int entry = entries == null ? row : entries[row];
            int id = known == null ? -2 : known[entry] - 2;
            if (id == -2) {
                id = lookUp(values.data(), values.offsets()[entry], values.offsets()[entry + 1], add);
                if (known != null) {
                    known[entry] = id + 2;
                }
            }
            ids[row] = id;
        }
        return ids;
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

    private int lookUp(byte[] bytes, int from, int to, boolean add) {
        int hash = (int) (Hashes.of(bytes, from, to) >>> 32);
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
