package dev.schemas.hive;

import dev.schemas.Flow;
import dev.schemas.bind.ColumnMatch;
import dev.schemas.error.ValidationException;
import dev.schemas.hive.Options.Mode;
import dev.schemas.hive.Options.Route;
import dev.schemas.type.Field;
import dev.schemas.type.Names;
import dev.schemas.type.RowType;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/**
 * The stored columns of a Parquet table to which a record gives other names.
 *
 * @param oldNames by the new ones
 * @param row the table's columns, in types that hold all that the record has written to them
 */
record Renames(Metastore table, Options options, Map<String, String> oldNames, RowType row) {
    static Renames of(Metastore table, Options options, RowType record) {
        ColumnMatch match = ColumnMatch.of(table.label(), table.columns().columns(), record);
        Map<String, String> oldNames = new LinkedHashMap<>();
        List<Field> columns = new ArrayList<>(table.columns().fields());
        for (int i = 0; i < record.size(); i++) {
            Field field = record.field(i);
            int at = match.columnOf(i);
            if (at < 0 || columns.get(at).has(Trait.Partition.class)) {
                continue;
            }
            Field column = columns.get(at);
            if (table.description().isParquet()
                    && !Names.matchKey(column.column()).equals(Names.matchKey(field.column()))) {
                oldNames.put(field.column().toLowerCase(Locale.ROOT), column.column());
            }
            if (column.type() instanceof TimeType stored
                    && field.type() instanceof TimeType time
                    && time.digits() > stored.digits()) {
                columns.set(at, column.withType(stored.withDigits(time.digits())));
            }
        }
        return new Renames(table, options, oldNames, new RowType(columns));
    }

    /** Returns the table's columns once the statements have run. */
    RowType columnsAfter() {
        List<Field> columns = new ArrayList<>(table.columns().fields());
        oldNames.forEach((name, old) -> columns.set(
                indexOf(old), columns.get(indexOf(old)).withName(name).withColumn(name)));
        return new RowType(columns);
    }

    List<String> statements() {
        List<String> statements = new ArrayList<>();
        oldNames.forEach((name, old) -> statements.add("ALTER TABLE " + table.sql() + " CHANGE COLUMN "
                + Metastore.DIALECT.quote(old) + " " + Metastore.DIALECT.quote(name) + " "
                + table.description().typeOf(old)
                + (table.keys().isEmpty() ? "" : " CASCADE")));
        return statements;
    }

    /** Writes all files again, with each renamed column under both names. */
    void rewrite(Function<Options, HiveTable> open) {
        if (oldNames.isEmpty()) {
            return;
        }
        try {
            new TableFiles(table, options).root();
        } catch (OutOfReach reason) {
            throw new ValidationException(
                    table.label() + ": its files cannot be written again: " + reason.getMessage());
        }
        HiveTable files = open.apply(options.with(copy -> {
            copy.route = Route.FILES;
            copy.mode = table.keys().isEmpty() ? Mode.REPLACE : Mode.REPLACE_PARTITIONS;
            copy.staging = null;
            copy.copies = oldNames;
        }));
        Flow.read(files, row).write(files);
    }

    private int indexOf(String column) {
        return table.columns().columns().indexOf(column);
    }
}
