package dev.schemas.vector;

import dev.schemas.type.Type;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Text or binary values as indexes into a dictionary that many batches may share. The dictionary may hold duplicates
 * and entries that no row uses. The index at a null position is unspecified; no other points at a null entry.
 */
public final class DictionaryVector extends Vector {
    private static final int LONGEST_KEPT_ENTRY = 64;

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

    /**
     * Lays vectors end to end as {@link VectorBuilder#concat} does, but keeps them as indexes if all are, and their
     * dictionaries are much smaller than they.
     */
    public static Vector concat(Type type, List<Vector> parts) {
        IdentityHashMap<BytesVector, Integer> starts = new IdentityHashMap<>();
        List<Vector> dictionaries = new ArrayList<>();
        long size = 0;
        long entries = 0;
        long bytes = 0;
        for (Vector part : parts) {
            if (!(part instanceof DictionaryVector encoded)) {
                return VectorBuilder.concat(type, parts);
            }
            size += part.size;
            if (starts.putIfAbsent(encoded.dictionary, (int) entries) == null) {
                dictionaries.add(encoded.dictionary);
                entries += encoded.dictionary.size;
                bytes += encoded.dictionary.bytes();
            }
        }
        // A batch is cut by the bytes that it holds, which must not hide long values.
        if (parts.size() < 2 || entries > size / 4 || bytes > Math.min(4 * size, LONGEST_KEPT_ENTRY * entries)) {
            return VectorBuilder.concat(type, parts);
        }
        int[] ids = new int[VectorBuilder.checkLength(size)];
        boolean[] nulls = parts.stream().anyMatch(part -> part.nulls != null) ? new boolean[ids.length] : null;
        int at = 0;
        for (Vector part : parts) {
            DictionaryVector encoded = (DictionaryVector) part;
            int start = starts.getOrDefault(encoded.dictionary, 0);
            for (int row = 0; row < part.size; row++) {
                ids[at + row] = start + encoded.ids[row];
            }
            if (nulls != null && part.nulls != null) {
                System.arraycopy(part.nulls, 0, nulls, at, part.size);
            }
            at += part.size;
        }
        return new DictionaryVector(at, VectorBuilder.concat(type, dictionaries).asBytes(), ids, nulls);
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
