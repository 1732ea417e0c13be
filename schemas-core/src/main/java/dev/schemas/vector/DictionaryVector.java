package dev.schemas.vector;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Text or binary values as indexes into a dictionary that many batches may share. The dictionary may hold duplicates
 * and entries that no row uses. The index at a null position is unspecified; no other points at a null entry.
 */
public final class DictionaryVector extends Vector {
    private final BytesVector dictionary;
    private final int[] ids;

    public DictionaryVector(int size, BytesVector dictionary, int[] ids, boolean @Nullable [] nulls) {
        super(size, nulls);
        Objects.checkFromToIndex(0, size, ids.length);
        this.dictionary = dictionary;
        this.ids = ids;
    }

    /** Picks values as {@link Vector#gather} does, without copying their bytes. */
    public static DictionaryVector picking(BytesVector values, int[] rows, int count) {
        return new DictionaryVector(count, values, rows, values.gatherNulls(rows, count));
    }

    public BytesVector dictionary() {
        return dictionary;
    }

    /** Returns each row's index into the dictionary. */
    public int[] ids() {
        return ids;
    }

    /** Given one result for each dictionary entry, returns the result for each row. */
    public Vector expand(Vector perEntry) {
        int[] rows = ids;
        if (nulls != null) {
            rows = new int[size];
            for (int i = 0; i < size; i++) {
                rows[i] = nulls[i] ? -1 : ids[i];
            }
        }
        return perEntry.gather(rows, size);
    }

    @Override
    public Vector flat() {
        return expand(dictionary);
    }

    @Override
    public DictionaryVector gather(int[] rows, int count) {
        int[] out = new int[count];
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            out[i] = row < 0 ? 0 : ids[row];
        }
        return new DictionaryVector(count, dictionary, out, gatherNulls(rows, count));
    }

    @Override
    public DictionaryVector withNulls(boolean @Nullable [] mask) {
        return new DictionaryVector(size, dictionary, ids, mask);
    }

    /** Counts no more of a large shared dictionary than this vector's rows would take of it on average. */
    @Override
    public long bytes() {
        long share = dictionary.size <= size ? dictionary.bytes() : dictionary.bytes() / dictionary.size * size;
        return 4L * ids.length + share + maskBytes();
    }

    @Override
    public long flatBytes() {
        long length = 4L * size + maskBytes();
        for (int row = 0; row < size; row++) {
            length += isNull(row) ? 0 : dictionary.length(ids[row]);
        }
        return length;
    }
}
