package dev.schemas.contract;

import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The rows that the tests of datasets write, and an independent reader of them. */
final class Sales {
    static final RowType TYPE = RowType.of(
            Field.required("id", Scalar.INT64),
            Field.optional("region", Scalar.TEXT).with(new Trait.Partition()));

    private Sales() {}

    /** Returns one row for each region, with ids from {@code first} on. */
    static Flow<Row> in(long first, String... regions) {
        return Flow.of(
                TYPE,
                IntStream.range(0, regions.length)
                        .mapToObj(i -> Row.of(TYPE, first + i, regions[i]))
                        .toList());
    }

    static List<Long> ids(String location) {
        return Flow.read(location, TYPE).toList().stream()
                .map(row -> row.getLong("id"))
                .sorted()
                .toList();
    }

    /** Runs one statement in DuckDB, and returns any rows as text. */
    static List<List<String>> duckDb(String sql) throws SQLException {
        List<List<String>> rows = new ArrayList<>();
        try (Connection connection =
                        DriverManager.getConnection("jdbc:duckdb:;threads=1;autoinstall_known_extensions=false");
                Statement statement = connection.createStatement()) {
            ResultSet result = statement.execute(sql) ? statement.getResultSet() : null;
            while (result != null && result.next()) {
                List<String> row = new ArrayList<>();
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    row.add(result.getString(i));
                }
                rows.add(row);
            }
        }
        return rows;
    }
}
