package dev.schemas.jdbc;

import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How a table is loaded. {@code keys} are those named for an upsert. */
record LoadOptions(Mode mode, List<String> keys, @Nullable String rowNumbers, boolean bulk) implements Serializable {
    static final LoadOptions DEFAULT = new LoadOptions(Mode.INTO_EMPTY, List.of(), null, true);

    enum Mode {
        INTO_EMPTY,
        APPEND,
        REPLACE,
        UPSERT,
        DELETE
    }

    LoadOptions withMode(Mode mode, List<String> keys) {
        return new LoadOptions(mode, keys, rowNumbers, bulk);
    }

    boolean deletes() {
        return mode == Mode.DELETE;
    }

    /** Returns the fields as the table has them: with the named keys as its key, and with the row number. */
    RowType tableRow(String label, RowType given) {
        Set<Field> named = keys.stream().map(key -> field(label, given, key)).collect(Collectors.toSet());
        List<Field> fields = new ArrayList<>();
        for (Field field : given.fields()) {
            Field plain = keys.isEmpty() ? field : field.without(Trait.Key.class);
            fields.add(named.contains(field) ? plain.withNullable(false).with(new Trait.Key()) : plain);
        }
        if (rowNumbers != null) {
            fields.add(Field.required(rowNumbers, Scalar.INT64));
        }
        return new RowType(fields);
    }

    private static Field field(String label, RowType given, String key) {
        return given.fields().stream()
                .filter(field -> field.name().equals(key) || field.column().equals(key))
                .findFirst()
                .orElseThrow(() -> new ValidationException(label + ": upsert: no field " + Messages.quote(key)
                        + Messages.suggestion(key, given.columns())));
    }
}
