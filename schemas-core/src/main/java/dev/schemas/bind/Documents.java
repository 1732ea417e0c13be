package dev.schemas.bind;

import dev.schemas.batch.Faults;
import dev.schemas.text.TextPrinter;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.MapVector;
import dev.schemas.vector.Selections;
import dev.schemas.vector.Vector;
import dev.schemas.vector.VectorBuilder;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What comes before {@link Binding} in formats whose rows each name their own members, such as JSON and XML. */
public final class Documents {
    private Documents() {}

    /** Returns the type that such a reader gives for a declared one: the same, with no value required and no rules. */
    public static Type stored(Type type) {
        if (type instanceof RowType row) {
            return row.map(field -> Field.optional(field.column(), stored(field.type())));
        }
        if (type instanceof ListType list) {
            return new ListType(stored(list.element()), true);
        }
        return type instanceof MapType map ? new MapType(stored(map.key()), stored(map.value()), true) : type;
    }

    /** Gives a field's default to the rows that lack it. Binding sees only nulls, and keeps them where it can. */
    public static Vector withDefaults(Field field, Vector values, BitSet absentRows, Faults faults) {
        int size = values.size();
        int[] rows = absentRows.stream().toArray();
        Vector defaults = FieldBinder.absent(field).defaults(rows.length, faults.through(i -> rows[i]));
        int[] picks = Selections.range(0, size);
        for (int i = 0; i < rows.length; i++) {
            picks[rows[i]] = size + i;
        }
        return VectorBuilder.concat(field.type(), List.of(values, defaults)).gather(picks, size);
    }

    /** Reports keys that are missing or repeated. They are compared as values, since 1 and 1.0 are one integer. */
    public static void checkKeys(Type keyType, MapVector maps, Faults faults) {
        Vector all = maps.keys();
        BytesVector spelt = keyType.isNested()
                ? null
                : TextPrinter.of(Field.optional("key", keyType)).print(all);
        for (int row = 0; row < maps.size(); row++) {
            Set<String> seen = new HashSet<>();
            for (int i = maps.offsets()[row]; i < maps.offsets()[row + 1]; i++) {
                String key = all.isNull(i) ? null : spelt != null ? spelt.string(i) : TextPrinter.show(keyType, all, i);
                if (key == null) {
                    faults.report(row, null, "has an entry with no key");
                } else if (!seen.add(key)) {
                    faults.report(row, key, "is a key of the map twice");
                }
            }
        }
    }
}
