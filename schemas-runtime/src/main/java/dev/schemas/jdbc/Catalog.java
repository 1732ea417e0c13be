package dev.schemas.jdbc;

import dev.schemas.ddl.TableName;
import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds out about tables from the database's metadata. The names that it returns are fully qualified. */
class Catalog {
    final Session session;

    Catalog(Session session) {
        this.session = session;
    }

    /** Finds a table by its exact name or, unless that is in quotes, by its name in another case. */
    final Optional<TableName> find(String name) throws SQLException {
        TableName wanted = session.database().tableName(name);
        List<TableName> near = tablesNear(wanted);
        String asGiven = TableName.parse(name, part -> part).table();
        for (String exact : List.of(wanted.table(), asGiven)) {
            Optional<TableName> found =
                    near.stream().filter(table -> table.table().equals(exact)).findFirst();
            if (found.isPresent()) {
                return found;
            }
        }
        List<TableName> similar = near.stream()
                .filter(table -> table.table().equalsIgnoreCase(asGiven) && !name.endsWith("\""))
                .toList();
        if (similar.size() > 1) {
            throw new ValidationException("the name " + Messages.quote(name) + " fits several tables: "
                    + Messages.list(similar.stream().map(TableName::table).toList())
                    + "; give the exact one, in double quotes");
        }
        return similar.stream().findFirst();
    }

    /** Finds a table, or throws a {@link ValidationException} that suggests another. */
    final TableName require(String label, String name) throws SQLException {
        Optional<TableName> found = find(name);
        if (found.isPresent()) {
            return found.get();
        }
        TableName wanted = session.database().tableName(name);
        List<String> others = tablesNear(wanted).stream().map(TableName::table).toList();
        throw new ValidationException(label + ": no such table" + Messages.suggestion(wanted.table(), others));
    }

    /** Lists the tables and views in the schema that a name points into. */
    List<TableName> tablesNear(TableName name) throws SQLException {
        Connection connection = session.connection();
        List<String> parts = name.parts();
        boolean schemas = metadata().supportsSchemasInTableDefinitions();
        int catalogAt = parts.size() - (schemas ? 3 : 2);
        String catalog = catalogAt >= 0 ? parts.get(catalogAt) : connection.getCatalog();
        String schema = !schemas ? null : parts.size() > 1 ? parts.get(parts.size() - 2) : connection.getSchema();
        if (!schemas && (catalog == null || catalog.isEmpty())) {
            throw new ValidationException("the connection has no database; name one in the URL, or as database.table");
        }
        List<TableName> found = new ArrayList<>();
        try (ResultSet tables = metadata().getTables(catalog, null, "%", null)) {
            while (tables.next()) {
                String owner = tables.getString(schemas ? "TABLE_SCHEM" : "TABLE_CAT");
                String kind = String.valueOf(tables.getString("TABLE_TYPE"));
                if (owner != null
                        && owner.equalsIgnoreCase(schemas ? schema : catalog)
                        && !kind.matches(".*(INDEX|SEQUENCE|TYPE)")) {
                    String table = tables.getString("TABLE_NAME");
                    TableName full = new TableName(
                            schemas && catalogAt >= 0 ? List.of(parts.get(0), owner, table) : List.of(owner, table));
                    found.add(owner.equals(schemas ? schema : catalog) ? 0 : found.size(), full);
                }
            }
        }
        return found;
    }

    /** Types come from an empty result, as those of a query do; only the table knows which values may be left out. */
    List<SqlColumn> columns(TableName table) throws SQLException {
        List<SqlColumn> columns;
        try (Statement statement = session.connection().createStatement();
                ResultSet none = statement.executeQuery("SELECT * FROM " + sql(table) + " WHERE 1 = 0")) {
            columns = session.database().columns(none.getMetaData());
        }
        Map<String, SqlColumn> byName = new LinkedHashMap<>();
        columns.forEach(column -> byName.put(column.name(), column));
        try (ResultSet rules =
                metadata().getColumns(catalog(table), pattern(schema(table)), pattern(table.table()), "%")) {
            while (rules.next()) {
                boolean same = rules.getString("TABLE_NAME").equals(table.table());
                SqlColumn column = byName.get(rules.getString("COLUMN_NAME"));
                if (same && column != null) {
                    boolean nullable = rules.getInt("NULLABLE") != DatabaseMetaData.columnNoNulls;
                    String given = rules.getString("COLUMN_DEF");
                    boolean filled = (given != null && !given.equals("NULL"))
                            || "YES".equals(rules.getString("IS_AUTOINCREMENT"))
                            || "YES".equals(rules.getString("IS_GENERATEDCOLUMN"));
                    byName.put(column.name(), column.withRules(nullable, filled));
                }
            }
        }
        return List.copyOf(byName.values());
    }

    List<String> primaryKey(TableName table) throws SQLException {
        Map<Integer, String> columns = new TreeMap<>();
        try (ResultSet keys = metadata().getPrimaryKeys(catalog(table), schema(table), table.table())) {
            while (keys.next()) {
                columns.put(keys.getInt("KEY_SEQ"), keys.getString("COLUMN_NAME"));
            }
        }
        return List.copyOf(columns.values());
    }

    Collection<Set<String>> uniqueIndexes(TableName table) throws SQLException {
        Map<String, Set<String>> indexes = new HashMap<>();
        try (ResultSet parts = metadata().getIndexInfo(catalog(table), schema(table), table.table(), true, true)) {
            while (parts.next()) {
                indexes.computeIfAbsent(parts.getString("INDEX_NAME"), index -> new HashSet<>())
                        .add(parts.getString("COLUMN_NAME"));
            }
        }
        return indexes.values();
    }

    /** Lists the other tables whose rows change when rows of this one are deleted. */
    List<String> cascadesFrom(TableName table) throws SQLException {
        Set<String> others = new TreeSet<>();
        try (ResultSet keys = metadata().getExportedKeys(catalog(table), schema(table), table.table())) {
            while (keys.next()) {
                String other = keys.getString("FKTABLE_NAME");
                int rule = keys.getInt("DELETE_RULE");
                boolean itself = other.equals(table.table())
                        && Objects.equals(keys.getString("FKTABLE_SCHEM"), keys.getString("PKTABLE_SCHEM"))
                        && Objects.equals(keys.getString("FKTABLE_CAT"), keys.getString("PKTABLE_CAT"));
                if (rule != DatabaseMetaData.importedKeyNoAction
                        && rule != DatabaseMetaData.importedKeyRestrict
                        && !itself) {
                    others.add(other);
                }
            }
        }
        return List.copyOf(others);
    }

    /** Says why no load into the table is safe. */
    Optional<String> loadFault(TableName table) throws SQLException {
        return Optional.empty();
    }

    final boolean holdsRows(TableName table) throws SQLException {
        try (Statement statement = session.connection().createStatement()) {
            statement.setMaxRows(1);
            try (ResultSet first = statement.executeQuery(
                    "SELECT 1 FROM " + sql(table) + session.database().limit(1) + currentRows())) {
                return first.next();
            }
        }
    }

    /** Returns the clause that ends a query which must see the present rows, and take no snapshot. */
    String currentRows() throws SQLException {
        return "";
    }

    final String sql(TableName table) {
        return table.render(session.database()::quote);
    }

    final @Nullable String catalog(TableName table) throws SQLException {
        boolean named = table.parts().size() == (metadata().supportsSchemasInTableDefinitions() ? 3 : 2);
        return named ? table.parts().get(0) : session.connection().getCatalog();
    }

    private @Nullable String schema(TableName table) throws SQLException {
        return metadata().supportsSchemasInTableDefinitions()
                ? table.parts().get(table.parts().size() - 2)
                : null;
    }

    private @Nullable String pattern(@Nullable String name) throws SQLException {
        String escape = metadata().getSearchStringEscape();
        return name == null || escape == null || escape.isEmpty()
                ? name
                : name.replace(escape, escape + escape)
                        .replace("_", escape + "_")
                        .replace("%", escape + "%");
    }

    private DatabaseMetaData metadata() throws SQLException {
        return session.connection().getMetaData();
    }
}
