package dev.schemas.ddl;

import dev.schemas.ddl.Pairing.Pair;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import java.util.stream.Collectors;

/** SQLite can rename, add and drop a column, and nothing else. */
final class SqliteMigration extends CopyingMigration {
    private static final String GUARD = "schemas_migration_guard";

    SqliteMigration(SqlDialect dialect, SchemaDiff diff) {
        super(dialect, diff);
    }

    @Override
    boolean altersInPlace() {
        return pairing.added().stream().noneMatch(Field::isRequired)
                && pairing.kept().stream()
                        .allMatch(pair -> !retypes(pair)
                                && pair.before().nullable() == asModified(pair).nullable()
                                && dialect.defaultLiteral(pair.before()).equals(dialect.defaultLiteral(pair.after())));
    }

    @Override
    String convert(String value, Pair pair) {
        // A double that becomes text may get an exponent, or more digits than the decimal that it stood for.
        return pair.before().type() instanceof DecimalType from
                        && !SqliteDialect.isDecimalText(pair.before())
                        && SqliteDialect.isDecimalText(pair.after())
                ? "CASE WHEN " + value + " IS NOT NULL THEN PRINTF('%." + from.scale() + "f', " + value + ") END"
                : value;
    }

    /** An error ends only its own statement, so the guard rolls back unless every row has arrived unrounded. */
    @Override
    void fill(String columns, String values) {
        String exact = pairing.kept().stream()
                .filter(pair -> SqliteDialect.isDecimalText(pair.before())
                        && pair.after().type().isNumeric())
                .filter(pair -> !SqliteDialect.isDecimalText(pair.after()))
                .map(pair -> " AND COALESCE(LENGTH(TRIM(REPLACE(" + dialect.column(pair.after())
                        + ", '.', ''), '-0')), 0) <= " + SqliteDialect.EXACT_DIGITS)
                .collect(Collectors.joining());
        statements.add("INSERT OR ROLLBACK INTO " + table + " (" + columns + ") SELECT " + values + " FROM " + COPY
                + (exact.isEmpty() ? "" : " WHERE 1" + exact));
        guard(
                "no_row_is_lost_or_rounded",
                "(SELECT COUNT(*) FROM " + COPY + ") - (SELECT COUNT(*) FROM " + table + ")");
        guard("no_column_outside_the_schema_is_lost", strangeColumns());
        guard("indexes_and_triggers_must_be_dropped_first", "extras FROM " + EXTRAS);
        guard("foreign_keys_must_be_off", cascades());
    }

    @Override
    String extras(TableName name) {
        return name.sibling("sqlite_master").render(dialect::quote)
                + " WHERE type IN ('index', 'trigger') AND sql IS NOT NULL AND tbl_name = " + dialect.text(name.table())
                + " COLLATE NOCASE";
    }

    /** Rolls back unless a count is zero. */
    private void guard(String rule, String count) {
        statements.add("CREATE TEMPORARY TABLE " + GUARD + " (lost INTEGER CONSTRAINT " + rule + " CHECK (lost = 0))");
        statements.add("INSERT OR ROLLBACK INTO " + GUARD + " SELECT " + count);
        statements.add("DROP TABLE " + GUARD);
    }

    /** Counts the foreign keys by which dropping the table has deleted or changed the rows of others. */
    private String cascades() {
        return "COUNT(*) FROM pragma_foreign_keys, sqlite_master AS child, pragma_foreign_key_list(child.name) AS link"
                + " WHERE foreign_keys AND child.type = 'table' AND link.on_delete NOT IN ('NO ACTION', 'RESTRICT')"
                + " AND link.\"table\" = "
                + dialect.text(dialect.tableName(after.name()).table()) + " COLLATE NOCASE";
    }

    @Override
    boolean crossesZones(Pair pair) {
        return false;
    }
}
