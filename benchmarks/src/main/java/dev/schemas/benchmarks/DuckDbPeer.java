package dev.schemas.benchmarks;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.function.Consumer;

/** DuckDB in this process, on all cores. It is told the columns' types, as the Java libraries are. */
final class DuckDbPeer {
    private static final String COLUMNS =
            "id: 'bigint', placed: 'timestamptz', customer: 'int', country: 'text', city: 'text', quantity: 'int', price: 'double', express: 'boolean', note: 'text'";

    private final Connection connection;

    DuckDbPeer() throws SQLException {
        connection = DriverManager.getConnection("jdbc:duckdb:;jdbc_stream_results=true");
        execute("set TimeZone = 'UTC'");
    }

    static String literal(Path file) {
        return "'" + file.toString().replace("'", "''") + "'";
    }

    static String csv(Path file) {
        return "read_csv(" + literal(file)
                + ", header = true, auto_detect = false, quote = '\"', escape = '\"', columns = {" + COLUMNS + "})";
    }

    static String json(Path file) {
        return "read_json(" + literal(file) + ", format = 'newline_delimited', columns = {" + COLUMNS + "})";
    }

    /** Returns a database with the table {@code orders}. */
    static DuckDbPeer withOrders(Data data) throws SQLException {
        DuckDbPeer duckDb = new DuckDbPeer();
        duckDb.execute("create table orders as from " + literal(data.parquet()));
        return duckDb;
    }

    void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** Handles one row of a result. */
    interface Handler {
        void accept(ResultSet row) throws SQLException;
    }

    void query(String sql, Handler handler) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            while (rows.next()) {
                handler.accept(rows);
            }
        }
    }

    void read(String from, Consumer<Order> action) throws SQLException {
        query(
                "select * replace (epoch_us(placed) as placed) from " + from,
                row -> action.accept(new Order(
                        row.getLong(1),
                        Instant.EPOCH.plus(row.getLong(2), ChronoUnit.MICROS),
                        row.getInt(3),
                        row.getString(4),
                        row.getString(5),
                        (Integer) row.getObject(6),
                        row.getDouble(7),
                        row.getBoolean(8),
                        row.getString(9))));
    }
}
