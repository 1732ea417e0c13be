package dev.schemas.record;

import dev.schemas.batch.Faults;
import dev.schemas.type.MapType;
import dev.schemas.vector.MapVector;
import dev.schemas.vector.Values;
import dev.schemas.vector.Vector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Maps a {@code Map}, keeping the order of its entries. */
final class MapMapping extends Mapping {
    private final Mapping key;
    private final Mapping value;

    /** The snapshot of a map. */
    private record Entries(List<@Nullable Object> keys, List<@Nullable Object> values) {}

    MapMapping(Mapping key, Mapping value) {
        super(new MapType(key.type, value.type, value.allowsNull()));
        this.key = key;
        this.value = value;
    }

    @Override
    @Nullable
    Object[] decode(Vector vector, Faults faults) {
        MapVector maps = vector.asMaps();
        int[] offsets = maps.offsets();
        @Nullable Object[] out = new Object[maps.size()];
        Skips skips = new Skips(out.length, maps.nulls(), faults);
        Faults inEntries = skips.inElements(offsets, out.length);
        @Nullable Object[] keys = key.decode(maps.keys(), inEntries);
        @Nullable Object[] values = value.decode(maps.values(), inEntries);
        for (int row = 0; row < out.length; row++) {
            if (!skips.has(row)) {
                Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
                for (int i = offsets[row]; i < offsets[row + 1]; i++) {
                    map.put(keys[i], values[i]);
                }
                if (map.size() < offsets[row + 1] - offsets[row]) {
                    faults.report(row, null, "has two entries with the same key");
                } else {
                    out[row] = Collections.unmodifiableMap(map);
                }
            }
        }
        return out;
    }

    @Override
    Vector encode(@Nullable Object[] maps, Faults faults) {
        int[] offsets = new int[maps.length + 1];
        boolean[] nulls = null;
        List<@Nullable Object> allKeys = new ArrayList<>(maps.length);
        List<@Nullable Object> allValues = new ArrayList<>(maps.length);
        for (int row = 0; row < maps.length; row++) {
            if (maps[row] instanceof Entries entries) {
                allKeys.addAll(entries.keys);
                allValues.addAll(entries.values);
            } else if (maps[row] instanceof Map<?, ?> map) {
                for (Map.Entry<?, ?> entry : map.entrySet()) {
                    allKeys.add(entry.getKey());
                    allValues.add(entry.getValue());
                }
            } else {
                nulls = mark(nulls, row, maps.length);
            }
            offsets[row + 1] = allKeys.size();
        }
        Faults inEntries = faults.inElements(offsets, maps.length);
        @Nullable Object[] keys = allKeys.toArray();
        @Nullable Object[] values = allValues.toArray();
        key.requireElements(keys, "key", inEntries);
        value.requireElements(values, "value", inEntries);
        MapVector out = new MapVector(
                maps.length, offsets, key.encode(keys, inEntries), value.encode(values, inEntries), nulls);
        if (key instanceof DecimalMapping || key instanceof TimeMapping || key.hasLogic()) {
            requireDistinctKeys(out, faults);
        }
        return out;
    }

    @Override
    Object snapshot(Object given, LongConsumer bytes) {
        Entries copy = new Entries(new ArrayList<>(), new ArrayList<>());
        for (Map.Entry<?, ?> entry : ((Map<?, ?>) given).entrySet()) {
            copy.keys.add(key.snapshotOrNull(entry.getKey(), bytes));
            copy.values.add(value.snapshotOrNull(entry.getValue(), bytes));
        }
        bytes.accept(2L * Long.BYTES * copy.keys.size());
        return copy;
    }

    @Override
    Mapping member() {
        return key;
    }

    @Override
    boolean hasLogic() {
        return key.hasLogic() || value.hasLogic();
    }

    /** Keys that differ in Java, such as 1.0 and 1.00, may be stored alike. */
    private void requireDistinctKeys(MapVector maps, Faults faults) {
        for (int row = 0; row < maps.size(); row++) {
            Set<@Nullable Object> seen = new HashSet<>();
            for (int i = maps.offsets()[row]; i < maps.offsets()[row + 1]; i++) {
                Object stored = Values.get(key.type, maps.keys(), i);
                if (stored != null && !seen.add(stored)) {
                    faults.report(row, stored.toString(), "is what two keys of the map are stored as");
                }
            }
        }
    }
}
