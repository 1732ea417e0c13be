package dev.schemas.hive;

import dev.schemas.io.Source;
import dev.schemas.jdbc.HiveLink;
import dev.schemas.jdbc.Jdbc;
import java.sql.Connection;
import java.util.Map;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Reads and loads Hive tables through HiveServer2. This module brings the driver for {@code jdbc:hive2:} URLs.
 *
 * <pre>{@code
 * flights.write(Hive.table("jdbc:hive2://host:10000/default", "flights").replacePartitions());
 * }</pre>
 */
public final class Hive {
    private Hive() {}

    /** Names a table, as {@code orders} or {@code sales.orders}. */
    public static HiveTable table(String url, String name) {
        return table(url, Map.of(), name);
    }

    /** Names a table, with settings for the driver beside its URL, such as {@code user} and {@code password}. */
    public static HiveTable table(String url, Map<String, String> properties, String name) {
        return new HiveTable(HiveLink.of(url, properties), name, Jdbc.table(url, properties, name));
    }

    /** Names a table on the connections of a data source. */
    public static HiveTable table(DataSource dataSource, String name) {
        return new HiveTable(HiveLink.of(dataSource), name, Jdbc.table(dataSource, name));
    }

    /** Names a table on a connection, which is left open and with its settings as they were. */
    public static HiveTable table(Connection connection, String name) {
        return new HiveTable(HiveLink.of(connection), name, Jdbc.table(connection, name));
    }

    /** Names the rows of a query. Each {@code ?} becomes a literal of its parameter. {@link Jdbc} has more forms. */
    public static Source query(String url, String sql, @Nullable Object... parameters) {
        return Jdbc.query(url, sql, parameters);
    }
}
