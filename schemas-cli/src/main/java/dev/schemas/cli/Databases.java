package dev.schemas.cli;

import dev.schemas.hive.Hive;
import dev.schemas.hive.HiveTable;
import dev.schemas.io.Source;
import dev.schemas.jdbc.Jdbc;
import dev.schemas.jdbc.JdbcTable;
import dev.schemas.mongodb.Mongo;
import java.util.Map;
import java.util.logging.LogManager;
import org.bson.BSONException;
import org.bson.BsonArray;
import org.bson.BsonValue;
import org.bson.json.JsonParseException;
import org.jspecify.annotations.Nullable;

/** Opens {@code jdbc:} and {@code mongodb://} locations. */
final class Databases {
    static final String PASSWORD = "SCHEMAS_PASSWORD";
    static final String OUT_PASSWORD = "SCHEMAS_OUT_PASSWORD";

    private Databases() {}

    static boolean isUrl(String location) {
        return location.startsWith("jdbc:") || isMongo(location);
    }

    static JdbcTable table(String url, @Nullable String password, String table) {
        return UsageException.blame(() -> Jdbc.table(url, properties(password), table));
    }

    static boolean isHive(String url) {
        return url.startsWith("jdbc:hive2:");
    }

    static boolean isMongo(String url) {
        return url.startsWith("mongodb://") || url.startsWith("mongodb+srv://");
    }

    static Mongo collection(String url, @Nullable String password, String name) {
        return UsageException.blame(() -> password == null
                ? Mongo.collection(url, name)
                : Mongo.collection(url, name).password(password));
    }

    /** Applies a filter, which is a JSON object, or a pipeline, which is an array of them. */
    static Mongo query(Mongo collection, String json) {
        try {
            // The parser stops after one value, and would drop a second condition that stands beside it.
            BsonArray values = BsonArray.parse("[" + json + "]");
            if (values.size() != 1) {
                throw new JsonParseException("it holds " + values.size() + " values");
            }
            BsonValue query = values.get(0);
            return query.isArray()
                    ? collection.aggregate(
                            query.asArray().stream().map(BsonValue::asDocument).toList())
                    : collection.where(query.asDocument());
        } catch (JsonParseException | BSONException | IllegalArgumentException e) {
            throw new UsageException(
                    "--query takes a filter such as '{\"country\": \"DE\"}', or an array of a pipeline's stages: "
                            + e.getMessage());
        }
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
