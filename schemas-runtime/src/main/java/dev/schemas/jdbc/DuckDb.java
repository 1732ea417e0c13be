package dev.schemas.jdbc;

import static java.util.Objects.requireNonNull;

import dev.schemas.ddl.TableName;
import dev.schemas.error.Misfit;
import dev.schemas.jdbc.SqlColumn.Form;
import dev.schemas.type.Field;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import dev.schemas.vector.Values;
import dev.schemas.vector.Vector;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** DuckDB. Its driver passes some times through the JVM's zone, so those are fetched as numbers or as text. */
final class DuckDb extends Database {
    DuckDb() {
        super("duckdb");
    }

    @Override
    void configure(Session session) throws SQLException {
        session.execute("SET TIME ZONE 'UTC'");
    }

    @Override
    boolean hasSavepoints() {
        return false;
    }

    @Override
    boolean hasTransactionalDdl() {
        return true;
    }

    @Override
    boolean describesBeforeRunning() {
        return false;
    }

    @Override
    Catalog catalog(Session session) {
        return new Catalog(session) {
            @Override
            Collection<Set<String>> uniqueIndexes(TableName table) throws SQLException {
                Map<@Nullable String, Set<String>> indexes = new HashMap<>();
                String sql = "SELECT constraint_index, UNNEST(constraint_column_names) FROM duckdb_constraints() WHERE"
                        + " constraint_type = 'UNIQUE' AND database_name = ? AND schema_name = ? AND table_name = ?";
                String schema = table.parts().get(table.parts().size() - 2);
                for (List<@Nullable String> row :
                        session.select(sql, String.valueOf(catalog(table)), schema, table.table())) {
                    indexes.computeIfAbsent(row.get(0), index -> new HashSet<>())
                            .add(requireNonNull(row.get(1)));
                }
                return indexes.values();
            }

            /** DuckDB's foreign keys never cascade. */
            @Override
            List<String> cascadesFrom(TableName table) {
                return List.of();
            }
        };
    }

    @Override
    SqlColumn column(SqlColumn column, int precision, int scale) {
        Type type = DuckDbTypes.parse(column.typeName());
        return column.as(type, type == Scalar.TEXT && column.jdbcType() != Types.VARCHAR ? Form.FOREIGN : Form.PLAIN);
    }

    /** A statement with parameters has no types until it has run. */
    @Override
    List<SqlColumn> describe(Session session, String sql, List<@Nullable Object> parameters) throws SQLException {
        if (parameters.isEmpty()) {
            try (PreparedStatement statement = prepare(session, sql, parameters)) {
                return columns(statement.getMetaData());
            }
        }
        try (PreparedStatement statement =
                prepare(session, "SELECT * FROM " + subquery(sql) + " LIMIT 0", parameters)) {
            return sample(statement);
        }
    }

    /** A connection that streams can have only one result open, so the caller's is left as it is. */
    @Override
    void prepareRead(Session session) throws SQLException {
        String off =
                "SELECT 1 FROM duckdb_settings() WHERE name = 'jdbc_stream_results' AND value IS DISTINCT FROM 'true'";
        if (!session.isBorrowed() && !session.values(off).isEmpty()) {
            session.execute("SET SESSION jdbc_stream_results = true");
            session.onClose(() -> session.execute("RESET SESSION jdbc_stream_results"));
        }
    }

    @Override
    Optional<String> projectQuery(String sql, List<SqlColumn> columns) {
        List<String> selected = IntStream.range(0, columns.size())
                .mapToObj(i -> projection(columns.get(i), "#" + (i + 1)).orElse("#" + (i + 1)))
                .toList();
        return Optional.of("SELECT " + String.join(", ", selected) + " FROM " + subquery(sql))
                .filter(projected -> columns.stream().anyMatch(DuckDb::hasNestedTimes));
    }

    @Override
    Optional<String> projection(SqlColumn column, String name) {
        return hasNestedTimes(column) ? Optional.of(cast(name, asText(column.type()))) : Optional.empty();
    }

    @Override
    Optional<String> unreadableAsFound(SqlColumn column) {
        return Optional.of("the driver shifts timestamps inside lists, maps and structs")
                .filter(reason -> hasNestedTimes(column));
    }

    private static boolean hasNestedTimes(SqlColumn column) {
        return column.type().isNested()
                && !column.type()
                        .equals(Leaves.map(column.type(), leaf -> leaf instanceof TimeType ? Scalar.TEXT : leaf));
    }

    private static Type asText(Type type) {
        return Leaves.map(type, leaf -> leaf == Scalar.BINARY ? leaf : Scalar.TEXT);
    }

    @Override
    CellReader reader(SqlColumn column, Field stored) {
        if (stored.type().isNested() && column.type().isNested()) {
            return new NestedReader(stored.type());
        }
        if (stored.type() instanceof TimeType time && time.kind() == TimeType.Kind.INSTANT) {
            // As an object, the first of the two hours at the end of summer time comes back as the second.
            return (rows, index, out) -> {
                long micros = rows.getLong(index);
                if (rows.wasNull()) {
                    out.appendNull();
                } else {
                    CellReaders.append(out, null, micros);
                }
            };
        }
        if (stored.type() == Scalar.DATE) {
            return (rows, index, out) -> {
                LocalDate date = (LocalDate) rows.getObject(index);
                if (date != null && Math.abs(date.toEpochDay()) == Integer.MAX_VALUE) {
                    throw new Misfit(null, "is infinite");
                }
                Values.append(Scalar.DATE, out, date);
            };
        }
        return super.reader(column, stored);
    }

    @Override
    Loader<?> loader(Session session, Target target) throws SQLException {
        return target.isBulk() && Loader.unwraps(session, "org.duckdb.DuckDBConnection")
                ? new AppenderLoader(session, this, target)
                : new InsertLoader(session, target, 1);
    }

    @Override
    String insert(Target target, String values) {
        return insertInto(target, values) + onConflict(target);
    }

    @Override
    String placeholder(ColumnWriter column) {
        return fromText("?", column.type());
    }

    /** Casts the JSON of a nested value. Binary members go by way of text, since only that cast reads escapes. */
    String fromText(String value, Type type) {
        if (!type.isNested()) {
            return value;
        }
        Type spelt = Leaves.map(type, leaf -> leaf == Scalar.BINARY ? Scalar.TEXT : leaf);
        String json = "CAST(" + value + " AS JSON)";
        return spelt.equals(type) ? json : cast(json, spelt);
    }

    private String cast(String value, Type type) {
        return "CAST(" + value + " AS " + dialect().columnType(Field.optional("value", type)) + ")";
    }

    @Override
    Object parameter(Object value) {
        Object standard = super.parameter(value);
        return standard instanceof OffsetDateTime
                ? ClockText.parameter(standard) + "+00"
                : ClockText.parameter(standard);
    }

    @Override
    Parameter parameter(ColumnWriter column, Vector values) {
        Type type = column.type();
        if (type.isNested()) {
            return Parameter.of(Scalar.TEXT, JsonText.forDuckDb(type, values));
        }
        return ClockText.isTime(type)
                ? Parameter.of(Scalar.TEXT, ColumnWriter.print(type, values))
                : Parameter.of(type, values);
    }
}
