package dev.schemas.jdbc;

import dev.schemas.ddl.Limits;
import dev.schemas.jdbc.SqlColumn.Form;
import dev.schemas.type.ListType;
import dev.schemas.type.Scalar;
import dev.schemas.vector.Vector;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** H2, version 2. */
final class H2 extends Database {
    private static final int ADMIN_RIGHTS_REQUIRED = 90040;

    private static final Pattern ARRAY =
            Pattern.compile("([A-Z ]+?)(?:\\((\\d+)(?:, *(\\d+))?\\))?( WITH TIME ZONE)? ARRAY(?:\\[\\d+])?");
    private static final Map<String, Integer> ELEMENT_TYPES = Map.ofEntries(
            Map.entry("BOOLEAN", Types.BOOLEAN),
            Map.entry("SMALLINT", Types.SMALLINT),
            Map.entry("INTEGER", Types.INTEGER),
            Map.entry("BIGINT", Types.BIGINT),
            Map.entry("DOUBLE PRECISION", Types.DOUBLE),
            Map.entry("NUMERIC", Types.NUMERIC),
            Map.entry("DECIMAL", Types.NUMERIC),
            Map.entry("CHARACTER VARYING", Types.VARCHAR),
            Map.entry("BINARY VARYING", Types.VARBINARY),
            Map.entry("DATE", Types.DATE),
            Map.entry("TIME", Types.TIME),
            Map.entry("TIMESTAMP", Types.TIMESTAMP),
            Map.entry("TIMESTAMP WITH TIME ZONE", Types.TIMESTAMP_WITH_TIMEZONE));

    H2() {
        super("h2");
    }

    @Override
    void configure(Session session) throws SQLException {
        session.execute("SET TIME ZONE 'UTC'");
    }

    /** H2 writes a commit up to half a second later, and tells nobody if the disk is full by then. */
    @Override
    void persist(Session session) throws SQLException {
        try {
            session.execute("CHECKPOINT SYNC");
        } catch (SQLException e) {
            if (e.getErrorCode() != ADMIN_RIGHTS_REQUIRED) {
                throw e;
            }
        }
    }

    @Override
    SqlColumn column(SqlColumn column, int precision, int scale) {
        Matcher array = ARRAY.matcher(column.typeName());
        if (array.matches()) {
            SqlColumn element = element(array);
            return column.as(new ListType(element.type(), true)).withLength(element.length());
        }
        return switch (column.typeName()) {
            case "TINYINT" -> column.as(Scalar.INT8);
            case "REAL" -> column.as(Scalar.FLOAT32);
            case "UUID" -> column.as(Scalar.UUID);
            case "JSON" -> column.as(Scalar.JSON);
            case "DECFLOAT" -> precision >= 100_000 ? column.as(Scalar.TEXT, Form.ANY_NUMBER) : column;
            default -> super.column(column, precision, scale);
        };
    }

    private SqlColumn element(Matcher array) {
        String name = array.group(1) + Objects.requireNonNullElse(array.group(4), "");
        int size = array.group(2) == null ? Limits.NONE : Integer.parseInt(array.group(2));
        int scale = array.group(3) == null ? 0 : Integer.parseInt(array.group(3));
        if (name.startsWith("TIME")) {
            scale = array.group(2) != null ? size : name.equals("TIME") ? 0 : 6;
        }
        return column(SqlColumn.unknown(name, name, ELEMENT_TYPES.getOrDefault(name, Types.OTHER)), size, scale);
    }

    @Override
    String insert(Target target, String values) {
        return target.isUpsert()
                ? "MERGE INTO " + target.table() + " (" + quoteAll(target.names()) + ") KEY (" + quoteAll(target.keys())
                        + ") " + values
                : super.insert(target, values);
    }

    @Override
    Parameter parameter(ColumnWriter column, Vector values) {
        // A String would become a JSON string, whereas bytes are parsed.
        return Parameter.of(column.type() == Scalar.JSON ? Scalar.BINARY : column.type(), values);
    }

    @Override
    String reason(SQLException refusal) {
        return super.reason(refusal).replaceFirst("(?s); SQL statement:.*", "");
    }

    @Override
    String limit(long rows) {
        return " FETCH FIRST " + rows + " ROWS ONLY";
    }
}
