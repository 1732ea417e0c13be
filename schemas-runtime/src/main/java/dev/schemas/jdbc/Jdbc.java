package dev.schemas.jdbc;

import dev.schemas.error.DataException;
import dev.schemas.io.Source;
import dev.schemas.record.RecordSchema;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.util.Map;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Reads and loads databases through JDBC. The driver is the user's to put on the class path. */
public final class Jdbc {
    private Jdbc() {}

    /** Names a table, as {@code orders} or {@code sales.orders}, in any case. */
    public static JdbcTable table(String url, String name) {
        return table(url, Map.of(), name);
    }

    /** Names a table, with settings for the driver beside its URL, such as a {@code password} that needs no escaping. */
    public static JdbcTable table(String url, Map<String, String> properties, String name) {
        return new JdbcTable(new Connector.Url(url, properties), name);
    }

    /** Names a table. Each read or load takes one connection, and returns it as it was. */
    public static JdbcTable table(DataSource dataSource, String name) {
        return new JdbcTable(new Connector.Pool(dataSource), name);
    }

    /**
     * Names a table on a connection, which is left open and as it was. If auto-commit is off, a load joins the open
     * transaction and the caller commits, so several tables can be loaded in one.
     */
    public static JdbcTable table(Connection connection, String name) {
        return new JdbcTable(new Connector.Borrowed(connection), name);
    }

    /** Names the rows of a query, with one parameter for each {@code ?}. */
    public static Source query(String url, String sql, @Nullable Object... parameters) {
        return query(url, Map.of(), sql, parameters);
    }

    public static Source query(String url, Map<String, String> properties, String sql, @Nullable Object... parameters) {
        return new QuerySource(new Connector.Url(url, properties), sql, parameters);
    }

    public static Source query(DataSource dataSource, String sql, @Nullable Object... parameters) {
        return new QuerySource(new Connector.Pool(dataSource), sql, parameters);
    }

    public static Source query(Connection connection, String sql, @Nullable Object... parameters) {
        return new QuerySource(new Connector.Borrowed(connection), sql, parameters);
    }

    /** Names the rows of a statement whose parameters are set. It is run for each read, and left open. */
    public static Source query(PreparedStatement statement) {
        return new StatementSource(statement);
    }

    /**
     * Maps the remaining rows of a result set, a batch at a time as the stream is consumed. The caller closes the result
     * set. A bad row raises a {@link DataException}.
     *
     * @throws dev.schemas.error.ValidationException if the columns cannot supply the record's fields
     */
    public static <T> Stream<T> rows(ResultSet resultSet, RecordSchema<T> schema) {
        return RecordRows.stream(resultSet, schema);
    }
}
