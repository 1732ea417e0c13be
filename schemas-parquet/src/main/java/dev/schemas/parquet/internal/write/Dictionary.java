package dev.schemas.parquet.internal.write;

import dev.schemas.parquet.internal.layout.Entries;
import dev.schemas.parquet.internal.layout.Hashing;
import dev.schemas.parquet.internal.layout.StoredAs;
import dev.schemas.vector.BytesVector;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Numbers the distinct values of a column in the order in which they first come, with an open-addressing table. */
final class Dictionary {
    /** Byte strings up to this length are equal if their hashes are. */
    private static final int LONGEST_IDENTIFIED = 7;

    private final StoredAs storedAs;
    /** Keeps input from being made to collide. The file does not depend on it. */
    private final long seed = ThreadLocalRandom.current().nextLong();

    /** Each slot holds an entry's id plus one, or zero. */
    private int[] slots = new int[64];

    private int shift = Long.SIZE - 6;
    /** For each entry, the number itself or the hash of the bytes. */
    private long[] keys = new long[16];

    private int[] offsets = new int[17];
    private byte[] data = new byte[0];
    private int size;

    /** The dictionary that recent input came with, and our ids plus one for those of its entries that were met. */
    private @Nullable BytesVector source;

    private int @Nullable [] sourceIds;

    Dictionary(StoredAs storedAs) {
        this.storedAs = storedAs;
    }

    int size() {
        return size;
    }

    long plainBytes() {
        return entries().plainBytes(storedAs);
    }

    long heapBytes() {
        return 4L * slots.length + 12L * keys.length + data.length;
    }

    Dense entries() {
        return storedAs.physical().isBytes()
                ? new Dense.Bytes(Entries.of(new BytesVector(size, data, offsets, null)), size, offsets[size])
                : new Dense.Numbers(keys, size);
    }

    /** Puts the id of each value into {@code ids}, from {@code at} on. */
    void add(Dense values, int[] ids, int at) {
        if (values instanceof Dense.Numbers numbers) {
            addNumbers(numbers.values(), numbers.count(), ids, at);
        } else {
            addBytes(((Dense.Bytes) values).entries(), values.count(), ids, at);
        }
    }

    private void addNumbers(long[] values, int count, int[] ids, int at) {
        for (int i = 0; i < count; i++) {
            long value = values[i];
            int slot = (int) (Hashing.number(value + seed) >>> shift);
            int id = slots[slot] - 1;
            while (id >= 0 && keys[id] != value) {
                slot = (slot + 1) & (slots.length - 1);
                id = slots[slot] - 1;
            }
            ids[at + i] = id >= 0 ? id : insert(slot, value);
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private void addBytes(Entries entries, int count, int[] ids, int at) {
        BytesVector values = entries.source();
        if (values != source) {
            sourceIds = null;
        }
        if (sourceIds == null && entries.ids() != null && (values == source || values.size() < count)) {
            sourceIds = new int[values.size()];
        }
        source = values;
        int[] known = sourceIds;
        if (known == null) {
            for (int i = 0; i < count; i++) {
                ids[at + i] = idOf(values.data(), entries.from(i), entries.length(i));
            }
            return;
        }
        for (int i = 0; i < count; i++) {
            int entry = entries.entry(i);
            if (known[entry] == 0) {
                known[entry] = idOf(values.data(), entries.from(i), entries.length(i)) + 1;
            }
            ids[at + i] = known[entry] - 1;
        }
    }

    private int idOf(byte[] bytes, int from, int length) {
        long hash = Hashing.bytes(seed, bytes, from, length);
        int slot = (int) (hash >>> shift);
        for (int id; (id = slots[slot] - 1) >= 0; slot = (slot + 1) & (slots.length - 1)) {
            if (keys[id] == hash
                    && offsets[id + 1] - offsets[id] == length
                    && (length <= LONGEST_IDENTIFIED
                            || Arrays.equals(data, offsets[id], offsets[id + 1], bytes, from, from + length))) {
                return id;
            }
        }
        return insertBytes(slot, hash, bytes, from, length);
    }

    private int insertBytes(int slot, long hash, byte[] bytes, int from, int length) {
        int end = offsets[size];
        if (length > data.length - end) {
            data = Arrays.copyOf(data, Math.max(2 * data.length, end + length));
        }
        System.arraycopy(bytes, from, data, end, length);
        offsets[size + 1] = end + length;
        return insert(slot, hash);
    }

    private int insert(int slot, long key) {
        keys[size++] = key;
        slots[slot] = size;
        if (size == keys.length) {
            grow();
        }
        return size - 1;
    }

    private void grow() {
        boolean bytes = storedAs.physical().isBytes();
        keys = Arrays.copyOf(keys, 2 * size);
        offsets = bytes ? Arrays.copyOf(offsets, 2 * size + 1) : offsets;
        slots = new int[2 * slots.length];
        shift--;
        for (int id = 0; id < size; id++) {
            int slot = (int) ((bytes ? keys[id] : Hashing.number(keys[id] + seed)) >>> shift);
            while (slots[slot] != 0) {
                slot = (slot + 1) & (slots.length - 1);
            }
            slots[slot] = id + 1;
        }
    }
}
