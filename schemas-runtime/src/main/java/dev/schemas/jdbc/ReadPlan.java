package dev.schemas.jdbc;

import static java.util.Objects.requireNonNull;

import dev.schemas.bind.Binding;
import dev.schemas.bind.ColumnMatch;
import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.io.Scan;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.Split;
import dev.schemas.json.JsonValues;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Which columns of a result to fetch, in which types, and how they become the declared fields.
 *
 * @param columns all columns of the table or query
 * @param declared the fields of the request
 */
record ReadPlan(String label, List<SqlColumn> columns, RowType stored, RowType declared, Binding binding)
        implements Serializable {
    static ReadPlan of(String label, Database database, List<SqlColumn> columns, ScanRequest request) {
        ColumnMatch match =
                ColumnMatch.of(label, columns.stream().map(SqlColumn::name).toList(), request.rowType());
        List<Field> stored = new ArrayList<>(
                rowType(columns).map(field -> field.withNullable(true)).fields());
        List<Field> declared = new ArrayList<>(request.rowType().fields());
        Set<Integer> used = new HashSet<>(request.used());
        for (int i = 0; i < declared.size(); i++) {
            if (match.columnOf(i) < 0) {
                continue;
            }
            SqlColumn column = columns.get(match.columnOf(i));
            Field field = declared.get(i);
            Type type = isJson(database, column, field)
                    ? JsonValues.storedType(database.jsonField(column, field).type())
                    : database.readType(column, field);
            boolean checkedOnFetch = !type.equals(column.type()) || !database.enforcesTypes();
            if (checkedOnFetch) {
                used.add(i);
            }
            Field fetched = Field.optional(column.name(), type).withNullable(column.nullable() || checkedOnFetch);
            stored.set(
                    match.columnOf(i), field.has(Trait.Truncate.class) ? fetched.with(new Trait.Truncate()) : fetched);
            if (!ColumnWriter.followsFormat(column, field)) {
                declared.set(i, Leaves.mapFields(field, inner -> inner.without(Trait.Format.class)));
            }
        }
        RowType fields = new RowType(declared);
        RowType fetched = new RowType(stored);
        return new ReadPlan(
                label, columns, fetched, fields, Binding.of(label, fetched, new ScanRequest(fields, used, List.of())));
    }

    /** A column that the database has folded to upper case also answers to its name in lower case. */
    static RowType discovered(Database database, List<SqlColumn> columns) {
        Set<String> taken = columns.stream().map(SqlColumn::name).collect(Collectors.toSet());
        return rowType(columns).map(field -> {
            String lower = field.column().toLowerCase(Locale.ROOT);
            boolean folded = database.tableName(lower).table().equals(field.column());
            return folded && !taken.contains(lower) ? field.withName(lower) : field;
        });
    }

    private static RowType rowType(List<SqlColumn> columns) {
        return new RowType(columns.stream()
                .map(column -> {
                    Field field = Field.optional(column.name(), column.type()).withNullable(column.nullable());
                    return column.partition() ? field.with(new Trait.Partition()) : field;
                })
                .toList());
    }

    static boolean isJson(Database database, SqlColumn column, Field field) {
        return field.type().isNested()
                && (column.type() == Scalar.TEXT || column.type() == Scalar.JSON || database.spellsNestedValues());
    }

    Scan scan(Split split) {
        return new Scan(List.of(split), binding.ignoredColumns(), binding.absentFields());
    }

    /** Returns the declared field that reads each of the binding's stored columns. */
    List<Field> fieldsRead() {
        Map<Integer, Field> byColumn = new HashMap<>();
        for (int i = 0; i < declared.size(); i++) {
            byColumn.put(binding.columnOf(i), declared.field(i));
        }
        return binding.storedColumns().stream()
                .map(column -> requireNonNull(byColumn.get(column)))
                .toList();
    }

    /** Refuses the columns that cannot be trusted in a result whose statement and session we did not set up. */
    ReadPlan requireReadableAsFound(Database database) {
        for (int index : binding.storedColumns()) {
            database.unreadableAsFound(columns.get(index)).ifPresent(reason -> {
                throw new ValidationException(
                        label + ": column " + Messages.quote(columns.get(index).name()) + ": " + reason
                                + "; give the SQL to Jdbc.query instead");
            });
        }
        return this;
    }
}
