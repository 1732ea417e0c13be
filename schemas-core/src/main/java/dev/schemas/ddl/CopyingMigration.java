package dev.schemas.ddl;

import dev.schemas.ddl.Pairing.Pair;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.TableSchema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * For a system that cannot alter constraints, or the columns that they cover: such a change makes the table again, in
 * one transaction. The statements are ordered so that a runner which goes on after an error loses nothing.
 */
abstract class CopyingMigration extends Migration {
    static final String COPY = "schemas_migration_copy";

    /** Its column {@code extras} counts the indexes and triggers that were added by hand, and went with the old table. */
    static final String EXTRAS = "schemas_migration_extras";

    CopyingMigration(SqlDialect dialect, SchemaDiff diff) {
        super(dialect, diff);
    }

    /** Tells whether the system can make the changes to columns in place, their constraints being the same. */
    abstract boolean altersInPlace();

    /** Returns the expression that gives a stored value in the later type. */
    abstract String convert(String value, Pair pair);

    /** Returns what follows FROM in the query for the table's indexes and triggers, less those of its constraints. */
    abstract String extras(TableName name);

    /** Fills the new table from the copy, so that any failure rolls back the transaction. */
    abstract void fill(String columns, String values);

    @Override
    final List<String> write() {
        statements.add("BEGIN TRANSACTION");
        rename();
        if (keepsConstraints() && altersInPlace()) {
            alterColumns();
        } else {
            copy();
        }
        if (statements.size() <= 2) {
            return List.copyOf(statements.subList(1, statements.size()));
        }
        statements.add("COMMIT");
        return List.copyOf(statements);
    }

    /** Returns the SQL that counts the columns which were added by hand, and which the new table would lack. */
    final String strangeColumns() {
        return "(SELECT COUNT(*) FROM pragma_table_info('" + COPY + "')) - "
                + before.rowType().size();
    }

    private boolean keepsConstraints() {
        List<Field> renamed = before.rowType().fields().stream()
                .map(field -> field.withColumn(
                        pairing.laterNames(List.of(field)).get(0).orElse("removed " + field.column())))
                .toList();
        return Set.copyOf(Constraints.of(dialect, new TableSchema(after.name(), new RowType(renamed))))
                .equals(Set.copyOf(Constraints.of(dialect, after)));
    }

    private void copy() {
        Map<String, Field> fields = new HashMap<>();
        List<Field> filled = new ArrayList<>();
        List<String> values = new ArrayList<>();
        for (Pair pair : pairing.kept()) {
            Field field = asModified(pair);
            if (crossesZones(pair)) {
                statements.add("SET TIME ZONE 'UTC'");
            }
            // Unqualified, SQLite would read the quoted name of a missing column as text.
            String value = convert(COPY + "." + dialect.column(field), pair);
            Optional<String> filler = dialect.defaultLiteral(field)
                    .filter(literal -> pair.before().nullable() && !field.nullable());
            values.add(filler.map(literal -> "COALESCE(" + value + ", " + literal + ")")
                    .orElse(value));
            filled.add(field);
            fields.put(field.column(), field);
        }
        for (Field field : pairing.added()) {
            values.add(dialect.defaultLiteral(field).orElse("NULL"));
            filled.add(field);
        }
        TableSchema made = new TableSchema(
                after.name(), after.rowType().map(field -> fields.getOrDefault(field.column(), asAdded(field))));
        statements.add("CREATE TEMPORARY TABLE " + COPY + " AS SELECT * FROM " + table);
        statements.add("CREATE TEMPORARY TABLE " + EXTRAS + " AS SELECT COUNT(*) AS extras FROM "
                + extras(dialect.tableName(after.name())));
        statements.add("DROP TABLE " + table);
        statements.add(dialect.createTable(table, made));
        fill(dialect.columnList(filled), String.join(", ", values));
        statements.add("DROP TABLE " + COPY);
        statements.add("DROP TABLE " + EXTRAS);
        statements.addAll(dialect.comments(table, made));
    }
}
