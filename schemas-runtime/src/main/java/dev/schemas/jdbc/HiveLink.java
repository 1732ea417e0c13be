package dev.schemas.jdbc;

import dev.schemas.error.ValidationException;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import javax.sql.DataSource;

/** Where a Hive server is. This is what {@code dev.schemas.hive.Hive} builds on; a program uses that class. */
public final class HiveLink implements Serializable {
    private final Connector connector;

    private HiveLink(Connector connector) {
        this.connector = connector;
    }

    /** Names a server by its JDBC URL, with settings for the driver beside it. */
    public static HiveLink of(String url, Map<String, String> properties) {
        return new HiveLink(new Connector.Url(url, properties));
    }

    public static HiveLink of(DataSource dataSource) {
        return new HiveLink(new Connector.Pool(dataSource));
    }

    public static HiveLink of(Connection connection) {
        return new HiveLink(new Connector.Borrowed(connection));
    }

    /** Takes a connection, whose failures are reported under {@code label}. */
    public HiveSession open(String label) {
        try {
            Session session = connector.open();
            if (!(session.database() instanceof HiveServer)) {
                session.close();
                throw new ValidationException(
                        label + ": the database is " + session.database().product() + ", not Hive; use Jdbc.table");
            }
            return new HiveSession(session, connector.secrets(), label);
        } catch (SQLException e) {
            throw connector.secrets().failure(label, e);
        }
    }
}
