package dev.schemas.jdbc;

import static java.util.Objects.requireNonNull;

import dev.schemas.ddl.TableName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Asks SQLite's own pragmas, since its driver's metadata knows no attached databases and guesses at types. */
final class SqliteCatalog extends Catalog {
    private final Sqlite sqlite;

    SqliteCatalog(Session session, Sqlite sqlite) {
        super(session);
        this.sqlite = sqlite;
    }

    @Override
    List<TableName> tablesNear(TableName name) throws SQLException {
        String schema = name.parts().size() > 1 ? name.parts().get(0) : "main";
        return session
                .values("SELECT name FROM " + sqlite.quote(schema) + ".sqlite_master WHERE type IN ('table', 'view')")
                .stream()
                .map(table -> new TableName(List.of(schema, table)))
                .toList();
    }

    @Override
    List<SqlColumn> columns(TableName table) throws SQLException {
        // A lone INTEGER key is the row's id, which SQLite supplies.
        String sql = "SELECT name, type, \"notnull\", dflt_value IS NOT NULL OR hidden > 1"
                + " OR (MAX(pk) OVER () = 1 AND pk = 1 AND UPPER(type) = 'INTEGER')"
                + " FROM pragma_table_xinfo(?, ?) WHERE hidden <> 1 ORDER BY cid";
        return session.select(sql, table.table(), table.parts().get(0)).stream()
                .map(row -> sqlite.column(requireNonNull(row.get(0)), Objects.requireNonNullElse(row.get(1), ""))
                        .withRules("0".equals(row.get(2)), "1".equals(row.get(3))))
                .toList();
    }

    @Override
    List<String> primaryKey(TableName table) throws SQLException {
        return session.values(
                "SELECT name FROM pragma_table_info(?, ?) WHERE pk > 0 ORDER BY pk",
                table.table(),
                table.parts().get(0));
    }

    @Override
    Collection<Set<String>> uniqueIndexes(TableName table) throws SQLException {
        String schema = table.parts().get(0);
        List<Set<String>> indexes = new ArrayList<>();
        for (String index : session.values(
                "SELECT name FROM pragma_index_list(?, ?) WHERE \"unique\" AND NOT partial", table.table(), schema)) {
            indexes.add(Set.copyOf(session.values("SELECT name FROM pragma_index_info(?, ?)", index, schema)));
        }
        return indexes;
    }

    @Override
    List<String> cascadesFrom(TableName table) throws SQLException {
        String schema = table.parts().get(0);
        return session.values(
                "SELECT DISTINCT t.name FROM " + sqlite.quote(schema) + ".sqlite_master t,"
                        + " pragma_foreign_key_list(t.name, ?) k, pragma_foreign_keys enabled"
                        + " WHERE enabled.foreign_keys AND t.type = 'table' AND k.\"table\" = ? COLLATE NOCASE"
                        + " AND t.name <> k.\"table\" COLLATE NOCASE AND k.on_delete NOT IN ('NO ACTION', 'RESTRICT')",
                schema,
                table.table());
    }
}
