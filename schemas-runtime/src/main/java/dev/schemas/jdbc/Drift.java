package dev.schemas.jdbc;

import dev.schemas.bind.ColumnMatch;
import dev.schemas.ddl.TableName;
import dev.schemas.ddl.Widening;
import dev.schemas.error.Messages;
import dev.schemas.type.Field;
import dev.schemas.type.Names;
import dev.schemas.type.RowType;
import dev.schemas.type.TableSchema;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Compares a record with a live table, and mends what can be mended in place. Unlike a migration between two versions
 * of a record, it assumes nothing of how the table was made, so it leaves constraints and indexes alone.
 */
final class Drift {
    private final Session session;
    private final Database database;
    private final Catalog catalog;
    private final String label;
    private final TableSchema schema;

    private final List<String> differences = new ArrayList<>();
    private final List<String> obstacles = new ArrayList<>();
    private final List<Supplier<List<String>>> repairs = new ArrayList<>();
    private String alter = "";

    Drift(Session session, String label, TableSchema schema) {
        this.session = session;
        this.database = session.database();
        this.catalog = database.catalog(session);
        this.label = label;
        this.schema = schema;
    }

    List<String> differences() throws SQLException {
        compare(false);
        return List.copyOf(differences);
    }

    List<String> migrate(boolean dropColumns) throws SQLException {
        compare(dropColumns);
        if (!repairs.isEmpty() && session.isInCallersTransaction() && !database.hasTransactionalDdl()) {
            obstacles.add("a change would commit the open transaction; migrate before it begins");
        }
        LoadCheck.raise(label, obstacles);
        List<String> statements =
                repairs.stream().flatMap(repair -> repair.get().stream()).toList();
        session.begin();
        for (String statement : statements) {
            session.execute(statement);
        }
        session.commit();
        return statements;
    }

    private void compare(boolean dropColumns) throws SQLException {
        Optional<TableName> found = catalog.find(schema.name());
        if (found.isEmpty()) {
            differences.add("the table is missing");
            repairs.add(() -> database.dialect().create(schema));
            return;
        }
        TableName table = found.get();
        alter = "ALTER TABLE " + catalog.sql(table) + " ";
        List<SqlColumn> columns = catalog.columns(table);
        RowType row = schema.rowType();
        ColumnMatch match =
                ColumnMatch.of(label, columns.stream().map(SqlColumn::name).toList(), row);
        List<String> key = new ArrayList<>();
        for (int i = 0; i < row.size(); i++) {
            Field field = row.field(i);
            SqlColumn column = match.columnOf(i) < 0 ? null : columns.get(match.columnOf(i));
            if (column == null) {
                missing(field, catalog.holdsRows(table));
            } else {
                compare(column, field);
            }
            if (field.has(Trait.Key.class)) {
                key.add(column == null ? field.column() : column.name());
            }
        }
        for (String extra : match.unmatchedColumns()) {
            differences.add("column " + Messages.quote(extra) + " has no field");
            if (dropColumns) {
                repairs.add(() -> List.of(alter + "DROP COLUMN " + database.quote(extra)));
            }
        }
        List<String> primary = catalog.primaryKey(table);
        if (!Set.copyOf(primary).equals(Set.copyOf(key))) {
            differences.add("the primary key is (" + Messages.list(primary) + "), and the record's key is ("
                    + Messages.list(key) + ")");
        }
    }

    private void missing(Field field, boolean holdsRows) {
        differences.add(field.label() + " has no column");
        if (field.isRequired() && holdsRows) {
            obstacles.add(field.label() + " is new and required, but stored rows have no value for it; give it a"
                    + " @Default, make it Optional or, if it had another name, add @RenamedFrom");
        }
        Field added = field.has(Trait.Default.class) ? field : field.withNullable(true);
        repairs.add(() -> {
            requireHolds(added);
            return database.addColumn(added).stream()
                    .map(action -> alter + action)
                    .toList();
        });
    }

    private void compare(SqlColumn column, Field field) {
        String name = Messages.quote(column.name());
        Optional<String> fault = TableFit.fault(database, column, field);
        Type target = database.writeType(column, field);
        boolean narrower = field.type().isNumeric()
                && target.isNumeric()
                && !target.isFloating()
                && !Widening.holdsAll(field.type(), target);
        boolean strict = field.nullable() && !column.nullable();
        if (fault.isPresent() || narrower) {
            differences.add(fault.orElse(
                    "column " + name + " is " + column.describe() + ", which is narrower than " + field.label()));
        }
        if (field.nullable() != column.nullable()) {
            differences.add("column " + name
                    + (strict ? " is NOT NULL, but " : " may hold null, but ") + field.label()
                    + (strict ? " is optional" : " is not optional"));
        }
        if (fault.isPresent() || narrower || strict) {
            widen(column, field, fault.isPresent() || narrower);
        }
        if (!Names.matchKey(column.name()).equals(Names.matchKey(field.column()))) {
            differences.add("column " + name + " has the former name of " + field.label());
            repairs.add(() -> List.of(alter + "RENAME COLUMN " + database.quote(column.name()) + " TO "
                    + database.quote(database.dialect().fold(field.column()))));
        }
    }

    private void widen(SqlColumn column, Field field, boolean retype) {
        String name = Messages.quote(column.name());
        if (retype && !(column.form() == SqlColumn.Form.PLAIN && Widening.holdsAll(column.type(), field.type()))) {
            obstacles.add("column " + name + " is " + column.describe() + ", and " + field.label() + ", which is "
                    + field.type() + ", cannot hold all its values; change the field, or convert the column yourself");
        } else if (!database.altersColumns()) {
            obstacles.add("column " + name + " is too narrow or too strict for " + field.label() + ", and on "
                    + database.product() + " it cannot be changed without defining it again; alter it yourself");
        } else {
            String action = alter + "ALTER COLUMN " + database.quote(column.name());
            if (retype) {
                repairs.add(() -> {
                    requireHolds(field);
                    return List.of(
                            action + " SET DATA TYPE " + database.dialect().columnType(field));
                });
            }
            if (field.nullable() && !column.nullable()) {
                repairs.add(() -> List.of(action + " DROP NOT NULL"));
            }
        }
    }

    private void requireHolds(Field field) {
        database.dialect().requireHolds(new TableSchema(schema.name(), RowType.of(field.without(Trait.Key.class))));
    }
}
