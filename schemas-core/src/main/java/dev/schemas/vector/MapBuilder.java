package dev.schemas.vector;

/** Builds a {@link MapVector}: append a map's keys and values, then call {@link #endMap}. */
public final class MapBuilder extends VectorBuilder {
    private final ListBuilder keys;
    private final ListBuilder values;

    public MapBuilder(int capacity, VectorBuilder keys, VectorBuilder values) {
        this.keys = new ListBuilder(capacity, keys);
        this.values = new ListBuilder(capacity, values);
    }

    public VectorBuilder keys() {
        return keys.elements();
    }

    public VectorBuilder values() {
        return values.elements();
    }

    public void endMap() {
        keys.endList();
        values.endList();
        size++;
    }

    @Override
    public void truncate(int size) {
        super.truncate(size);
        keys.truncate(size);
        values.truncate(size);
    }

    @Override
    public MapVector build() {
        ListVector keyLists = keys.build();
        return new MapVector(size, keyLists.offsets(), keyLists.elements(), values().build(), mask());
    }

    @Override
    void appendPlaceholder() {
        endMap();
    }

    @Override
    void appendValues(Vector source, int from, int to) {
        MapVector maps = source.asMaps();
        keys.appendRange(new ListVector(maps.size, maps.offsets(), maps.keys(), null), from, to);
        values.appendRange(new ListVector(maps.size, maps.offsets(), maps.values(), null), from, to);
    }
}
