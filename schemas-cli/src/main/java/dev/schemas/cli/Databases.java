package dev.schemas.cli;

import dev.schemas.hive.Hive;
import dev.schemas.hive.HiveTable;
import dev.schemas.io.Source;
import dev.schemas.jdbc.Jdbc;
import dev.schemas.jdbc.JdbcTable;
import java.util.Map;
import java.util.logging.LogManager;
import org.jspecify.annotations.Nullable;

/** Opens {@code jdbc:} locations. */
final class Databases {
    static final String PASSWORD = "SCHEMAS_PASSWORD";
    static final String OUT_PASSWORD = "SCHEMAS_OUT_PASSWORD";

    private Databases() {}

    static boolean isUrl(String location) {
        return location.startsWith("jdbc:");
    }

    static JdbcTable table(String url, @Nullable String password, String table) {
        return UsageException.blame(() -> Jdbc.table(url, properties(password), table));
    }

    static boolean isHive(String url) {
        return url.startsWith("jdbc:hive2:");
    }

    static HiveTable hiveTable(String url, @Nullable String password, String table) {
        return UsageException.blame(() -> Hive.table(url, properties(password), table));
    }

    static Source query(String url, @Nullable String password, String sql) {
        return UsageException.blame(() -> Jdbc.query(url, properties(password), sql));
    }

    private static Map<String, String> properties(@Nullable String password) {
        // PostgreSQL's driver logs a malformed URL, with its password.
        LogManager.getLogManager().reset();
        return password == null ? Map.of() : Map.of("password", password);
    }
}
