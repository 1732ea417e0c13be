package dev.schemas.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Consumer;

/** PostgreSQL by plain JDBC and by psql, each used as its manual advises for many rows. */
record PostgresPeer(String url) {
    static final String TABLE = "schemas_benchmark_orders";

    private static final int BATCH = 4096;

    void create() throws SQLException {
        drop();
        execute("CREATE TABLE " + TABLE
                + " (id BIGINT NOT NULL, placed TIMESTAMPTZ NOT NULL, customer INT NOT NULL, country TEXT NOT NULL,"
                + " city TEXT NOT NULL, quantity INT, price FLOAT8 NOT NULL, express BOOLEAN NOT NULL, note TEXT)");
    }

    void drop() throws SQLException {
        execute("DROP TABLE IF EXISTS " + TABLE);
    }

    /** Makes the table with all orders, and leaves the server no upkeep to do during a timing. */
    void fill(Data data) throws SQLException, IOException, InterruptedException {
        create();
        copy("from", data.csv(), " csv header");
        execute("VACUUM FREEZE ANALYZE " + TABLE);
    }

    void copy(String direction, Path file, String format) throws IOException, InterruptedException {
        String command = "\\copy " + TABLE + " " + direction + " '" + file + "'" + format;
        ProcessBuilder psql =
                new ProcessBuilder("psql", "-Xq", "-c", command, url.substring("jdbc:".length())).inheritIO();
        psql.environment().put("PGCLIENTENCODING", "UTF8");
        if (psql.start().waitFor() != 0) {
            throw new IOException("psql failed at " + command);
        }
    }

    void insert(List<Order> orders) throws SQLException {
        try (Connection connection = DriverManager.getConnection(
                        url + (url.contains("?") ? "&" : "?") + "reWriteBatchedInserts=true");
                PreparedStatement insert =
                        connection.prepareStatement("INSERT INTO " + TABLE + " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)")) {
            connection.setAutoCommit(false);
            int count = 0;
            for (Order order : orders) {
                insert.setLong(1, order.id());
                insert.setObject(2, order.placed().atOffset(ZoneOffset.UTC));
                insert.setInt(3, order.customer());
                insert.setString(4, order.country());
                insert.setString(5, order.city());
                insert.setObject(6, order.quantity(), Types.INTEGER);
                insert.setDouble(7, order.price());
                insert.setBoolean(8, order.express());
                insert.setString(9, order.note());
                insert.addBatch();
                if (++count % BATCH == 0) {
                    insert.executeBatch();
                }
            }
            insert.executeBatch();
            connection.commit();
        }
    }

    void read(String order, Consumer<Order> action) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                PreparedStatement select = connection.prepareStatement("SELECT * FROM " + TABLE + order)) {
            connection.setAutoCommit(false);
            select.setFetchSize(BATCH);
            ResultSet rows = select.executeQuery();
            while (rows.next()) {
                int number = rows.getInt(6);
                Integer quantity = rows.wasNull() ? null : number;
                action.accept(new Order(
                        rows.getLong(1),
                        rows.getObject(2, OffsetDateTime.class).toInstant(),
                        rows.getInt(3),
                        rows.getString(4),
                        rows.getString(5),
                        quantity,
                        rows.getDouble(7),
                        rows.getBoolean(8),
                        rows.getString(9)));
            }
        }
    }

    private void execute(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
