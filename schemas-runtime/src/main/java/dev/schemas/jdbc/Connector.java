package dev.schemas.jdbc;

import dev.schemas.error.ValidationException;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import javax.sql.DataSource;

/** Where connections come from. */
sealed interface Connector extends Serializable {
    Session open() throws SQLException;

    /** Names the database in messages, without secrets; may be empty. */
    default String place() {
        return "";
    }

    default Secrets secrets() {
        return Secrets.of("");
    }

    /** Names a table or query of this database in messages. */
    default String label(String what) {
        return place().isEmpty() ? what : what + " at " + place();
    }

    /** Does some work on a connection of its own. */
    default <T> T use(String label, Work<T> work) {
        try (Session session = open()) {
            return work.on(session);
        } catch (SQLException e) {
            throw secrets().failure(label, e);
        }
    }

    @FunctionalInterface
    interface Work<T> {
        T on(Session session) throws SQLException;
    }

    record Url(String url, Map<String, String> properties) implements Connector {
        private static final Pattern UNNAMED_MEMORY =
                Pattern.compile("jdbc:(h2:mem:|(sqlite|duckdb):(:memory:)?)([;?].*)?", Pattern.DOTALL);

        public Url {
            properties = Map.copyOf(properties);
            if (!url.startsWith("jdbc:")) {
                throw new ValidationException("a JDBC URL starts with jdbc:, as in jdbc:postgresql://host/database");
            }
            // This driver would log the password as a bad port number.
            if (Pattern.compile("jdbc:postgresql://[^/=]*@").matcher(url).lookingAt()) {
                throw new ValidationException(
                        "a PostgreSQL URL takes its credentials at the end: //host/database?user=...&password=...");
            }
        }

        @Override
        public Session open() throws SQLException {
            try {
                DriverManager.getDriver(url);
            } catch (SQLException e) {
                throw new ValidationException(
                        place() + ": no JDBC driver on the class path takes this URL; add the driver, or mend the URL");
            }
            Properties settings = new Properties();
            settings.putAll(properties);
            Connection connection;
            try {
                connection = DriverManager.getConnection(url, settings);
            } catch (RuntimeException e) {
                // Some drivers answer a malformed URL so, and quote it.
                throw new SQLException(e);
            }
            return Session.start(connection, Session.Tenure.OWNED);
        }

        /** Tells whether the database ends with its connection. */
        boolean isTransient() {
            return UNNAMED_MEMORY.matcher(url).matches();
        }

        @Override
        public String place() {
            return secrets().place();
        }

        @Override
        public Secrets secrets() {
            return Secrets.of(url, properties);
        }

        @Override
        public String toString() {
            return place();
        }
    }

    record Pool(DataSource dataSource) implements Connector {
        @Override
        public Session open() throws SQLException {
            return Session.start(dataSource.getConnection(), Session.Tenure.POOLED);
        }

        @Override
        public String toString() {
            return "a DataSource";
        }
    }

    record Borrowed(Connection connection) implements Connector {
        @Override
        public Session open() throws SQLException {
            return Session.start(connection, Session.Tenure.BORROWED);
        }

        @Override
        public String toString() {
            return "a Connection";
        }
    }
}
