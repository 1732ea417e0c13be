package dev.schemas.internal.term;

import dev.schemas.type.Field;
import dev.schemas.type.Names;
import dev.schemas.type.RowType;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A row's fields by their names, so that a step on every field of a wide row takes linear time. */
final class FieldIndex {
    private static final int WIDE = 64;
    /** A step asks about one row type many times running, and a row type has no room to keep its index. */
    private static volatile WeakReference<FieldIndex> lastWide = new WeakReference<>(null);

    private final RowType row;
    private final Map<String, List<Integer>> byName = new HashMap<>();
    private final Map<String, List<Integer>> byMatchKey = new HashMap<>();

    private FieldIndex(RowType row) {
        this.row = row;
        for (int i = 0; i < row.size(); i++) {
            Field field = row.field(i);
            add(byName, field.name(), i);
            if (!field.column().equals(field.name())) {
                add(byName, field.column(), i);
            }
            add(byMatchKey, Names.matchKey(field.column()), i);
        }
    }

    @SuppressWarnings("ReferenceEquality") // Comparing the fields would take as long as searching them.
    static FieldIndex of(RowType row) {
        FieldIndex index = lastWide.get();
        if (index == null || index.row != row) {
            index = new FieldIndex(row);
            if (row.size() >= WIDE) {
                lastWide = new WeakReference<>(index);
            }
        }
        return index;
    }

    /** Returns the fields that have this Java name or column name. */
    List<Integer> named(String name) {
        return List.copyOf(byName.getOrDefault(name, List.of()));
    }

    /** Returns the fields whose column has this name but for case and punctuation. */
    List<Integer> resembling(String column) {
        return List.copyOf(byMatchKey.getOrDefault(Names.matchKey(column), List.of()));
    }

    private static void add(Map<String, List<Integer>> index, String key, int field) {
        index.computeIfAbsent(key, absent -> new ArrayList<>(1)).add(field);
    }
}
