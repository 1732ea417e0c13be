package dev.schemas.parquet;

import dev.schemas.testing.Plain;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Array;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Struct;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** DuckDB as an independent reader and writer. */
final class DuckDb {
    private static Connection connection;

    private DuckDb() {}

    private static synchronized Connection connection() throws SQLException {
        if (connection == null) {
            connection = DriverManager.getConnection("jdbc:duckdb:;threads=1;autoinstall_known_extensions=false");
        }
        return connection;
    }

    static String table(Path file) {
        return "read_parquet('" + file + "', hive_partitioning = false)";
    }

    static void copy(String query, Path file, String options) throws SQLException {
        try (Statement statement = connection().createStatement()) {
            statement.execute("COPY (" + query + ") TO '" + file + "' (FORMAT parquet" + options + ")");
        }
    }

    static List<List<Object>> query(String sql) throws SQLException {
        List<List<Object>> rows = new ArrayList<>();
        try (Statement statement = connection().createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            while (result.next()) {
                List<Object> row = new ArrayList<>();
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    row.add(unwrap(result.getObject(i)));
                }
                rows.add(row);
            }
        }
        return rows;
    }

    /** Reads a file in the form of {@link Plain}. */
    static List<Object> read(Path file, RowType type) throws SQLException {
        String columns = IntStream.range(0, type.size())
                .mapToObj(i -> plain(type.field(i).type(), "c" + i, 0))
                .collect(Collectors.joining(", "));
        String names = IntStream.range(0, type.size()).mapToObj(i -> "c" + i).collect(Collectors.joining(", "));
        return query("SELECT " + columns + " FROM " + table(file) + " t(" + names + ")").stream()
                .map(row -> finish(type, row))
                .toList();
    }

    private static String plain(Type type, String value, int depth) {
        String element = "x" + depth;
        if (type instanceof RowType row) {
            return row.fields().stream()
                    .map(field -> plain(
                            field.type(),
                            "struct_extract(" + value + ", '" + field.column().replace("'", "''") + "')",
                            depth))
                    .collect(Collectors.joining(", ", "CASE WHEN " + value + " IS NOT NULL THEN row(", ") END"));
        }
        if (type instanceof ListType list) {
            return "list_transform(" + value + ", lambda " + element + ": " + plain(list.element(), element, depth + 1)
                    + ")";
        }
        if (type instanceof MapType map) {
            return plain(
                    new ListType(
                            RowType.of(Field.required("key", map.key()), Field.optional("value", map.value())), false),
                    "map_entries(" + value + ")",
                    depth);
        }
        if (type instanceof TimeType time && time.kind() != TimeType.Kind.TIME) {
            return (time.digits() > 6 ? "epoch_ns(" : "epoch_us(") + value + ")::VARCHAR";
        }
        if (type == Scalar.DATE) {
            return "(" + value + " - DATE '1970-01-01')::VARCHAR";
        }
        return type == Scalar.BINARY ? "hex(" + value + ")" : value + (type.isFloating() ? "::DOUBLE" : "::VARCHAR");
    }

    private static Object finish(Type type, Object value) {
        if (value == null) {
            return null;
        }
        if (type instanceof RowType row) {
            return IntStream.range(0, row.size())
                    .mapToObj(i -> finish(row.field(i).type(), ((List<?>) value).get(i)))
                    .toList();
        }
        if (type instanceof ListType list) {
            return ((List<?>) value)
                    .stream().map(element -> finish(list.element(), element)).toList();
        }
        if (type instanceof MapType map) {
            return Plain.pairs(((List<?>) value)
                    .stream()
                            .map(pair -> Arrays.asList(
                                    finish(map.key(), ((List<?>) pair).get(0)),
                                    finish(map.value(), ((List<?>) pair).get(1)))));
        }
        if (type instanceof TimeType time && time.kind() == TimeType.Kind.TIME) {
            return LocalTime.parse(value.toString().replace("+00", "")).toString();
        }
        return type instanceof DecimalType ? Plain.of(type, new BigDecimal(value.toString())) : value;
    }

    private static Object unwrap(Object value) throws SQLException {
        if (!(value instanceof Array || value instanceof Struct)) {
            return value;
        }
        List<Object> members = new ArrayList<>();
        for (Object member :
                value instanceof Array array ? (Object[]) array.getArray() : ((Struct) value).getAttributes()) {
            members.add(unwrap(member));
        }
        return members;
    }
}
