package dev.schemas.file.internal;

import dev.schemas.type.Field;
import dev.schemas.type.Names;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the fields that the folders of a listing hold, for a read with no schema. */
public final class PartitionKeys {
    private PartitionKeys() {}

    /** Returns the files' own fields, and after them the keys that are not among those. */
    public static RowType addTo(RowType stored, Listing listing) {
        Map<String, Key> keys = new LinkedHashMap<>();
        for (String path : listing.paths()) {
            listing.partitionsOf(path)
                    .forEach((name, value) -> keys.computeIfAbsent(Names.matchKey(name), absent -> new Key(name))
                            .add(value));
        }
        List<Field> fields = new ArrayList<>();
        for (Field field : stored.fields()) {
            Key key = keys.remove(Names.matchKey(field.column()));
            fields.add(key == null ? field : field.withNullable(true).with(new Trait.Partition()));
        }
        keys.values().forEach(key -> fields.add(key.field(listing.paths().size())));
        return new RowType(fields);
    }

    private static final class Key {
        private final String name;
        private final Set<String> values = new HashSet<>();
        private int filesWithValue;

        Key(String name) {
            this.name = name;
        }

        void add(@Nullable String value) {
            if (value != null) {
                values.add(value);
                filesWithValue++;
            }
        }

        Field field(int files) {
            Type type = Stream.of(Scalar.INT64, Scalar.DATE, Scalar.BOOLEAN)
                    .filter(candidate ->
                            !values.isEmpty() && values.stream().allMatch(value -> isSpeltAs(candidate, value)))
                    .findFirst()
                    .orElse(Scalar.TEXT);
            return Field.required(name, type)
                    .withNullable(filesWithValue < files)
                    .with(new Trait.Partition());
        }

        /** Only a value that prints as it was spelt counts, so that {@code 007} stays text. */
        private boolean isSpeltAs(Type type, String value) {
            Field field = Field.required(name, type);
            return PartitionNames.parse(field, value) != null && value.equals(PartitionNames.plain(field, value));
        }
    }
}
