package dev.schemas.vector;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Maps, laid out like a {@link ListVector} with a key and a value for each element. */
public final class MapVector extends Vector {
    private final ListVector entries;

    public MapVector(int size, int[] offsets, Vector keys, Vector values, boolean @Nullable [] nulls) {
        this(new ListVector(size, offsets, new StructVector(keys.size, List.of(keys, values), null), nulls));
    }

    /** Views lists of structs of a key and a value as maps. */
    public MapVector(ListVector entries) {
        super(entries.size, entries.nulls);
        this.entries = entries;
    }

    /** Views the maps as lists of structs of a key and a value. */
    public ListVector entries() {
        return entries;
    }

    public int[] offsets() {
        return entries.offsets();
    }

    public Vector keys() {
        return entries.elements().asStructs().child(0);
    }

    public Vector values() {
        return entries.elements().asStructs().child(1);
    }

    @Override
    public MapVector gather(int[] rows, int count) {
        return new MapVector(entries.gather(rows, count));
    }

    @Override
    public MapVector withNulls(boolean @Nullable [] mask) {
        return new MapVector(entries.withNulls(mask));
    }

    @Override
    public long bytes() {
        return entries.bytes();
    }
}
