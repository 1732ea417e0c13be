package dev.schemas.parquet.internal.layout;

import dev.schemas.vector.BytesVector;
import dev.schemas.vector.DictionaryVector;
import dev.schemas.vector.Vector;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of each row of a flat or a dictionary vector, without a copy.
 *
 * @param ids the entry of each row, or null if that is the row itself
 */
public record Entries(BytesVector source, int @Nullable [] ids) {
    public static Entries of(Vector values) {
        return values instanceof DictionaryVector encoded
                ? new Entries(encoded.dictionary(), encoded.ids())
                : new Entries(values.asBytes(), null);
    }

    public byte[] data() {
        return source.data();
    }

    public int entry(int row) {
        return ids == null ? row : ids[row];
    }

    public int from(int row) {
        return source.offsets()[entry(row)];
    }

    public int length(int row) {
        return source.length(entry(row));
    }
}
