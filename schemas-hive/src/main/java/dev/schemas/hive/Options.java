package dev.schemas.hive;

import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.TableSchema;
import dev.schemas.type.Trait;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The options of a {@link HiveTable}. Only a fresh copy is ever changed. */
final class Options implements Serializable, Cloneable {
    Mode mode = Mode.CREATE;
    Route route = Route.EITHER;

    @Nullable
    List<String> keys;

    @Nullable
    String location;

    @Nullable
    String mount;

    @Nullable
    String staging;

    @Nullable
    Character delimiter;

    boolean managed;

    /** Further columns for the files alone, each with the name of the table's column whose values it repeats. */
    Map<String, String> copies = Map.of();

    /** What a write does with the rows that are there. */
    enum Mode {
        CREATE,
        APPEND,
        REPLACE_PARTITIONS,
        REPLACE;

        boolean replaces() {
            return this == REPLACE_PARTITIONS || this == REPLACE;
        }
    }

    /** Where a read gets its rows. */
    enum Route {
        EITHER,
        FILES,
        SERVER
    }

    Options with(Consumer<Options> change) {
        try {
            Options copy = (Options) clone();
            change.accept(copy);
            if (copy.managed && copy.location != null) {
                throw new ValidationException(
                        "Hive places a managed table itself; leave out managed() or location(...)");
            }
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    /** Returns the statement that creates a table for rows of this type. */
    String create(String table, RowType row) {
        String storage = delimiter == null ? "STORED AS PARQUET" : DelimitedFormat.clauses(delimiter);
        return Metastore.DIALECT.create(
                new TableSchema(table, partitioned(row)),
                !managed,
                storage
                        + (location == null ? "" : "\nLOCATION " + Metastore.DIALECT.text(location))
                        + (delimiter == null ? "" : "\n" + DelimitedFormat.PROPERTIES));
    }

    /** Returns the fields with exactly the named ones as partitions, last and in that order. */
    RowType partitioned(RowType row) {
        if (keys == null) {
            return row;
        }
        List<Field> named = keys.stream()
                .map(key -> row.fields().stream()
                        .filter(field ->
                                field.name().equals(key) || field.column().equals(key))
                        .findFirst()
                        .orElseThrow(() -> new ValidationException("partitionBy: no field " + Messages.quote(key)
                                + Messages.suggestion(key, row.columns()))))
                .distinct()
                .toList();
        return new RowType(Stream.concat(
                        row.fields().stream()
                                .filter(field -> !named.contains(field))
                                .map(field -> field.without(Trait.Partition.class)),
                        named.stream()
                                .map(field ->
                                        field.without(Trait.Partition.class).with(new Trait.Partition())))
                .toList());
    }
}
