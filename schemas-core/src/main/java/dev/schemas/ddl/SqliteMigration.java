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
        statements.add("CREATE TEMPORARY TABLE " + GUARD
                + " (lost INTEGER CONSTRAINT no_row_is_lost_or_rounded CHECK (lost = 0))");
        statements.add("INSERT OR ROLLBACK INTO " + GUARD + " SELECT (SELECT COUNT(*) FROM " + COPY
                + ") - (SELECT COUNT(*) FROM " + table + ")");
        statements.add("DROP TABLE " + GUARD);
    }

    @Override
    boolean crossesZones(Pair pair) {
        return false;
    }
}
