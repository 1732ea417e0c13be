package dev.schemas.jdbc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One use of a connection. Closing it rolls back what is not committed, and undoes each setting that it changed. */
final class Session implements AutoCloseable {
    enum Tenure {
        /** Opened from a URL, so its settings are ours to choose. */
        OWNED,
        POOLED,
        /** The caller's, who may have a transaction open. */
        BORROWED
    }

    @FunctionalInterface
    interface Action {
        void run() throws SQLException;
    }

    private final Connection connection;
    private final Tenure tenure;
    private final Database database;
    private final Deque<Action> restorers = new ArrayDeque<>();
    private @Nullable Action rollback;
    private boolean joined;

    private Session(Connection connection, Tenure tenure) throws SQLException {
        this.connection = connection;
        this.tenure = tenure;
        this.database = Database.of(connection);
    }

    static Session start(Connection connection, Tenure tenure) throws SQLException {
        try {
            Session session = new Session(connection, tenure);
            if (tenure == Tenure.OWNED) {
                session.database.configure(session);
            }
            return session;
        } catch (SQLException | RuntimeException e) {
            if (tenure != Tenure.BORROWED) {
                connection.close();
            }
            throw e;
        }
    }

    Connection connection() {
        return connection;
    }

    Database database() {
        return database;
    }

    boolean isBorrowed() {
        return tenure == Tenure.BORROWED;
    }

    /** Tells whether the caller has a transaction open, which is theirs to commit. */
    boolean isInCallersTransaction() throws SQLException {
        return isBorrowed() && !connection.getAutoCommit();
    }

    /** Turns auto-commit off until the session closes. */
    void suspendAutoCommit() throws SQLException {
        if (connection.getAutoCommit()) {
            connection.setAutoCommit(false);
            onClose(() -> connection.setAutoCommit(true));
        }
    }

    void begin() throws SQLException {
        joined = isInCallersTransaction();
        if (joined && database.hasSavepoints()) {
            Savepoint start = connection.setSavepoint();
            rollback = () -> connection.rollback(start);
        } else {
            suspendAutoCommit();
            rollback = connection::rollback;
        }
    }

    void commit() throws SQLException {
        if (!joined) {
            connection.commit();
            database.persist(this);
        }
        rollback = null;
    }

    void onClose(Action restorer) {
        restorers.push(restorer);
    }

    long execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            // Otherwise the driver would look for {escapes} in names and defaults.
            database.disableEscapes(statement);
            statement.execute(sql);
            return statement.getUpdateCount();
        }
    }

    /** Runs a query with text parameters, and returns all its rows as text. */
    List<List<@Nullable String>> select(String sql, String... parameters) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setString(i + 1, parameters[i]);
            }
            return texts(statement.executeQuery());
        }
    }

    /** Returns all rows of a result as text, and closes it. */
    static List<List<@Nullable String>> texts(ResultSet rows) throws SQLException {
        try (rows) {
            List<List<@Nullable String>> all = new ArrayList<>();
            while (rows.next()) {
                List<@Nullable String> row = new ArrayList<>();
                for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
                    row.add(rows.getString(i));
                }
                all.add(row);
            }
            return all;
        }
    }

    /** Runs a query, and returns the values of its first column that are not null. */
    List<String> values(String sql, String... parameters) throws SQLException {
        return select(sql, parameters).stream()
                .flatMap(row -> Stream.ofNullable(row.get(0)))
                .toList();
    }

    @Override
    public void close() throws SQLException {
        try {
            // If the rollback fails, nothing is restored: turning auto-commit on would commit.
            if (rollback != null && !connection.isClosed() && !connection.getAutoCommit()) {
                rollback.run();
            }
            while (!restorers.isEmpty() && !connection.isClosed()) {
                restorers.pop().run();
            }
        } finally {
            rollback = null;
            restorers.clear();
            if (!isBorrowed()) {
                connection.close();
            }
        }
    }
}
