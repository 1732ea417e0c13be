package dev.schemas.jdbc;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** An empty database, and a plain JDBC connection from which to look at it. */
final class TestDatabase implements AutoCloseable {
    final Server server;
    final String url;
    final Connection connection;
    private final String drop;

    TestDatabase(Server server, String url, String drop) throws SQLException {
        this.server = server;
        this.url = url;
        this.drop = drop;
        this.connection = DriverManager.getConnection(url);
    }

    JdbcTable table(String name) {
        return Jdbc.table(url, name);
    }

    void run(String... statements) throws SQLException {
        run(List.of(statements));
    }

    void run(List<String> statements) throws SQLException {
        for (String sql : statements) {
            try (Statement statement = connection.createStatement()) {
                statement.execute(sql);
            }
        }
    }

    /** Returns each row as its values' text, joined with bars. */
    List<String> select(String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            List<String> all = new ArrayList<>();
            while (rows.next()) {
                StringJoiner row = new StringJoiner("|");
                for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
                    row.add(rows.getString(i));
                }
                all.add(row.toString());
            }
            return all;
        }
    }

    @Override
    public void close() throws SQLException {
        try (connection) {
            if (drop != null) {
                connection.setAutoCommit(true);
                run(drop);
            }
        }
    }
}
