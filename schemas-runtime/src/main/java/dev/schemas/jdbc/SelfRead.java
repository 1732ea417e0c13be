package dev.schemas.jdbc;

import dev.schemas.ddl.TableName;
import dev.schemas.io.Source;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tells whether a source reads a table through a load's own connection, and so sees what the load has deleted. */
final class SelfRead {
    private SelfRead() {}

    static boolean of(Source source, Session load, String table) throws SQLException {
        Catalog catalog = load.database().catalog(load);
        Optional<TableName> target = catalog.find(table);
        if (target.isEmpty()) {
            return false;
        }
        if (source instanceof JdbcTable read) {
            return uses(read.connector(), load.connection())
                    && (catalog.find(read.table()).equals(target) || mentionsView(read.table(), load));
        }
        if (source instanceof QuerySource query) {
            return uses(query.connector(), load.connection())
                    && (mentions(query.sql(), target.get()) || mentionsView(query.sql(), load));
        }
        // The text of a prepared statement cannot be seen.
        return source instanceof StatementSource prepared
                && prepared.statement().getConnection().equals(load.connection());
    }

    private static boolean uses(Connector connector, Connection connection) {
        return connector.equals(new Connector.Borrowed(connection));
    }

    /** JDBC does not tell what a view reads, so any may be over the table. */
    private static boolean mentionsView(String sql, Session load) throws SQLException {
        try (ResultSet views = load.connection().getMetaData().getTables(null, null, "%", new String[] {"VIEW"})) {
            while (views.next()) {
                String schema = views.getString("TABLE_SCHEM");
                String owner = String.valueOf(schema != null ? schema : views.getString("TABLE_CAT"));
                if (!owner.matches("(?i)information_schema|pg_catalog|sys|mysql")
                        && mentions(sql, new TableName(List.of(owner, views.getString("TABLE_NAME"))))) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Finds the table's name, alone or after that of its schema, but not as the qualifier of a column. */
    private static boolean mentions(String sql, TableName table) {
        String schema = table.parts().get(table.parts().size() - 2);
        String name = "(?:(?<![\\w.])|(?<!\\w)" + Pattern.quote(schema) + "\\.)" + Pattern.quote(table.table())
                + "(?![\\w.])";
        return Pattern.compile(name, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CHARACTER_CLASS)
                .matcher(sql.replaceAll("[\"`\\[\\]]", " ").replaceAll("\\s*+\\.\\s*+", "."))
                .find();
    }
}
