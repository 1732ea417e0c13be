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

    /** A hash in the upper half and the place of a record in the lower; zero marks a free slot. */
    private long[] slots = new long[16];

    /** From index 1 on, for each value: its length and its number in one long, and then its bytes, padded with zeros. */
    private long[] records = new long[16];

    private int used = 1;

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

    /** Reads the slots and then the records that look-ups will need, so that their cache misses overlap. */
    private void warm(int[] hashes, int from, int to) {
        int[] places = new int[to - from];
        for (int row = from; row < to; row++) {
            long entry = slots[hashes[row] & (slots.length - 1)];
            // Another key's record is of no use.
            places[row - from] =
                    (int) entry & (int) ((((entry >>> 32) ^ Integer.toUnsignedLong(hashes[row])) - 1) >> 63);
        }
        long sum = 0;
        for (int place : places) {
            sum += records[place] + records[Math.min(place + 2, records.length - 1)];
        }
        warmed = (int) sum;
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
            if ((int) (entry >>> 32) == hash && holds((int) entry, bytes, from, to)) {
                return (int) records[(int) entry];
            }
            slot = (slot + 1) & mask;
        }
        return add ? insert(slot, hash, bytes, from, to) : -1;
    }

    private boolean holds(int place, byte[] bytes, int from, int to) {
        long[] words = records;
        if (words[place] >>> 32 != to - from) {
            return false;
        }
        long differences = 0;
        for (int at = from, word = place + 1; at < to; at += Long.BYTES) {
            differences |= words[word++] ^ Hashes.word(bytes, at, Math.min(Long.BYTES, to - at));
        }
        return differences == 0;
    }

    private int insert(int slot, int hash, byte[] bytes, int from, int to) {
        int id = size++;
        long end = used + 2L + (to - from) / Long.BYTES;
        if (end > records.length) {
            records = Arrays.copyOf(records, VectorBuilder.grown(records.length, end));
        }
        slots[slot] = (long) hash << 32 | used;
        records[used++] = (long) (to - from) << 32 | id;
        for (int at = from; at < to; at += Long.BYTES) {
            records[used++] = Hashes.word(bytes, at, Math.min(Long.BYTES, to - at));
        }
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
        return 8L * slots.length + 8L * records.length;
    }
}
