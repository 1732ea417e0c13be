package dev.schemas.jdbc;

import static java.util.Objects.requireNonNull;

import dev.schemas.ddl.TableName;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Asks Hive by statements, which give whole types and tell the partition columns. */
final class HiveCatalog extends Catalog {
    HiveCatalog(Session session) {
        super(session);
    }

    @Override
    List<TableName> tablesNear(TableName name) throws SQLException {
        List<String> parts = name.parts();
        String database = (parts.size() > 1
                        ? parts.get(parts.size() - 2)
                        : session.connection().getSchema())
                .toLowerCase(Locale.ROOT);
        return HiveServer.run(session, "SHOW TABLES IN " + HiveServer.DIALECT.quote(database)).stream()
                .map(row -> new TableName(List.of(database, requireNonNull(row.get(0)))))
                .toList();
    }

    /** All columns are listed first, and after a heading those of the partitions again. */
    @Override
    List<SqlColumn> columns(TableName table) throws SQLException {
        Map<String, SqlColumn> columns = new LinkedHashMap<>();
        String heading = null;
        for (List<@Nullable String> row : HiveServer.run(session, "DESCRIBE " + sql(table))) {
            String name = String.valueOf(row.get(0));
            String type = row.get(1);
            if (type == null) {
                heading = name;
            } else if (heading == null) {
                columns.put(name, HiveTypes.column(name, type));
            } else if (heading.equals("# Partition Information")) {
                columns.computeIfPresent(name, (same, column) -> column.asPartition());
            }
        }
        return List.copyOf(columns.values());
    }

    /** Hive enforces none. */
    @Override
    List<String> primaryKey(TableName table) {
        return List.of();
    }
}
