package dev.schemas.jdbc;

import dev.schemas.batch.Batch;
import dev.schemas.batch.Faults;
import dev.schemas.ddl.TableName;
import dev.schemas.error.Misfit;
import dev.schemas.error.ValidationException;
import dev.schemas.jdbc.SqlColumn.Form;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import dev.schemas.vector.Vector;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * MySQL and MariaDB, through either one's driver. Rows go in by INSERT under strict mode, since LOAD DATA LOCAL turns
 * bad values into warnings and skips duplicates.
 */
final class MySql extends Database {
    private static final int MOST_PARAMETERS = 60_000;
    private static final int SUBQUERY_HAS_TWO_ROWS = 1242;
    private static final Pattern LAST_ORDER = Pattern.compile("(?is).*\\bORDER\\s+BY\\b(.*)");
    private static final Pattern LIMIT = Pattern.compile("(?i)\\b(LIMIT\\s+[\\d?]|FETCH\\s+(FIRST|NEXT))[^)]*+\\z");
    private static final Pattern LOCKS = Pattern.compile("(?i)\\b(FOR\\s+(UPDATE|SHARE)|LOCK\\s+IN)\\b");

    private final boolean mariaDbDriver;

    /** Between MariaDB's driver and its server, a JDBC batch is one binary command. */
    private final boolean hasBulkProtocol;

    MySql(String product, String driverName) {
        super("mysql");
        this.mariaDbDriver = driverName.startsWith("MariaDB");
        this.hasBulkProtocol = mariaDbDriver && product.equals("MariaDB");
    }

    @Override
    boolean altersColumns() {
        return false;
    }

    @Override
    Catalog catalog(Session session) {
        return new Catalog(session) {
            /** A transaction with a snapshot could not use a table that is created later for the same job. */
            @Override
            String currentRows() throws SQLException {
                return session.connection().getAutoCommit() ? "" : " LOCK IN SHARE MODE";
            }

            @Override
            Optional<String> loadFault(TableName table) throws SQLException {
                return session
                        .values(
                                "SELECT t.engine FROM information_schema.tables t JOIN information_schema.engines e"
                                        + " ON e.engine = t.engine WHERE t.table_schema = ? AND t.table_name = ?"
                                        + " AND e.transactions <> 'YES'",
                                table.parts().get(0),
                                table.table())
                        .stream()
                        .findFirst()
                        .map(engine -> "its engine, " + engine + ", cannot roll back a failed load; use InnoDB");
            }
        };
    }

    @Override
    SqlColumn column(SqlColumn column, int precision, int scale) {
        // Connector/J gives no scale for times, but both drivers give the width of their text.
        int digits = Math.max(0, precision - (column.jdbcType() == Types.TIME ? 11 : 20));
        boolean fixedPoint = scale > 0 && scale < 31;
        return switch (column.typeName().toUpperCase(Locale.ROOT)) {
            case "TINYINT" -> column.as(precision == 1 ? Scalar.BOOLEAN : Scalar.INT8);
            case "SMALLINT UNSIGNED" -> column.as(Scalar.INT32);
            case "INT UNSIGNED", "INTEGER UNSIGNED" -> column.as(Scalar.INT64);
            case "BIGINT UNSIGNED" -> column.as(new DecimalType(20, 0));
            case "YEAR" -> column.as(Scalar.INT16);
            case "BIT" -> column.as(precision == 1 ? Scalar.BOOLEAN : Scalar.INT64);
            case "FLOAT", "DOUBLE" ->
                fixedPoint ? StandardTypes.decimal(column, precision, scale) : super.column(column, precision, scale);
            case "BINARY" -> column.as(Scalar.BINARY, Form.PADDED).withLength(precision);
            case "JSON" -> column.as(Scalar.JSON);
            case "UUID" -> column.as(Scalar.UUID);
            case "TIME" -> column.as(TimeType.TIME.withDigits(Math.min(digits, 6)));
            case "DATETIME" -> column.as(TimeType.DATE_TIME.withDigits(Math.min(digits, 6)));
            case "TIMESTAMP" -> column.as(TimeType.INSTANT.withDigits(Math.min(digits, 6)));
            default -> super.column(column, precision, scale);
        };
    }

    @Override
    Object parameter(Object value) {
        return ClockText.parameter(super.parameter(value));
    }

    @Override
    void prepareRead(Session session) throws SQLException {
        set(session, "time_zone", "'+00:00'");
    }

    @Override
    void stream(Statement statement) throws SQLException {
        statement.setFetchSize(mariaDbDriver ? Batch.TARGET_ROWS : Integer.MIN_VALUE);
    }

    /** The server prints only six digits of a FLOAT. */
    @Override
    Optional<String> projection(SqlColumn column, String name) {
        return column.type() == Scalar.FLOAT32 ? Optional.of("CAST(" + name + " AS DOUBLE)") : Optional.empty();
    }

    /** MariaDB ignores the order of a subquery that has no limit. */
    @Override
    Optional<String> projectQuery(String sql, List<SqlColumn> columns) {
        if (columns.stream().noneMatch(column -> column.type() == Scalar.FLOAT32)) {
            return Optional.empty();
        }
        String query = withoutSemicolon(sql);
        Matcher order = LAST_ORDER.matcher(query);
        boolean unlimited = order.matches() && !LIMIT.matcher(order.group(1)).find();
        long names = columns.stream()
                .map(column -> column.name().toLowerCase(Locale.ROOT))
                .distinct()
                .count();
        if (!SELECT.matcher(query).lookingAt() || LOCKS.matcher(query).find() || names < columns.size()) {
            throw new ValidationException(
                    "the query has a FLOAT column, of which the server would send only six digits;"
                            + " select it as CAST(column AS DOUBLE)");
        }
        return Optional.of(selectByName(columns, query + (unlimited ? "\nLIMIT " + Long.MAX_VALUE : "")));
    }

    @Override
    Optional<String> unreadableAsFound(SqlColumn column) {
        return column.type() instanceof TimeType time && time.kind() == TimeType.Kind.INSTANT
                ? Optional.of("its values are in the session's zone, which a result set does not tell")
                : Optional.empty();
    }

    /** BOOLEAN is only a name for TINYINT(1), which may hold any small number. */
    @Override
    Type readType(SqlColumn column, Field field) {
        return column.type() == Scalar.BOOLEAN ? Scalar.INT8 : column.type();
    }

    @Override
    CellReader reader(SqlColumn column, Field stored) {
        Type type = stored.type();
        if (type instanceof TimeType time && time.kind() == TimeType.Kind.TIME) {
            // The driver would turn 25:00 into 01:00.
            return CellReaders.parsing(stored);
        }
        if (type != Scalar.DATE && !(type instanceof TimeType)) {
            return super.reader(column, stored);
        }
        CellReader clock = super.reader(
                column,
                type instanceof TimeType time ? stored.withType(TimeType.DATE_TIME.withDigits(time.digits())) : stored);
        return (rows, index, out) -> {
            clock.read(rows, index, out);
            if (mariaDbDriver && rows.wasNull() && rows.getString(index) != null) {
                throw new Misfit(rows.getString(index), "is not a date");
            }
        };
    }

    @Override
    boolean comparesAlike(SqlColumn column) {
        return super.comparesAlike(column) && !column.typeName().matches("YEAR|FLOAT|DOUBLE");
    }

    @Override
    Type writeType(SqlColumn column, Field field) {
        if (column.type() instanceof TimeType stored
                && stored.kind() == TimeType.Kind.DATE_TIME
                && field.type() instanceof TimeType given
                && given.kind() == TimeType.Kind.INSTANT) {
            return given.withDigits(stored.digits());
        }
        return readType(column, field);
    }

    @Override
    void checkValues(Type type, Vector values, Faults faults) {
        super.checkValues(type, values, faults);
        ValueChecks.doubles(type, values, Double::isFinite, faults);
    }

    @Override
    void prepareLoad(Session session, Target target) throws SQLException {
        // Without these, bad values are cut, and a zero in an AUTO_INCREMENT column becomes another number.
        set(
                session,
                "sql_mode",
                "CONCAT_WS(',', NULLIF(@@SESSION.sql_mode, ''), 'STRICT_ALL_TABLES', 'NO_AUTO_VALUE_ON_ZERO')");
        if (target.columns().stream()
                .anyMatch(writer -> writer.column().typeName().equals("TIMESTAMP"))) {
            set(session, "time_zone", "'+00:00'");
        }
    }

    private void set(Session session, String variable, String value) throws SQLException {
        String found = session.values("SELECT @@SESSION." + variable).get(0);
        session.execute("SET SESSION " + variable + " = " + value);
        session.onClose(() ->
                session.execute("SET SESSION " + variable + " = " + dialect().text(found)));
    }

    @Override
    Loader<?> loader(Session session, Target target) throws SQLException {
        boolean batched = hasBulkProtocol && !target.isUpsert();
        return new InsertLoader(session, target, batched ? 1 : InsertLoader.rowsFor(target, 1024, MOST_PARAMETERS));
    }

    /**
     * The clause fires on any unique column, and on keys that only the collation calls equal. So as not to overwrite
     * another row, the first assignment then fails.
     */
    @Override
    String insert(Target target, String values) {
        String insert = insertInto(target, values);
        if (!target.isUpsert()) {
            return insert;
        }
        String sameKey = target.keys().stream()
                .map(this::quote)
                .map(key -> "CAST(" + key + " AS BINARY) = CAST(VALUES(" + key + ") AS BINARY)")
                .collect(Collectors.joining(" AND "));
        String first = quote(target.keys().get(0));
        return insert + " ON DUPLICATE KEY UPDATE " + first + " = IF(" + sameKey + ", " + first + ", (SELECT "
                + first + " UNION ALL SELECT " + first + "))"
                + target.valueNames().stream()
                        .map(name -> ", " + quote(name) + " = VALUES(" + quote(name) + ")")
                        .collect(Collectors.joining());
    }

    @Override
    Parameter parameter(ColumnWriter column, Vector values) {
        return ClockText.parameter(column.type(), values);
    }

    /** An upsert counts 0, 1 or 2 for a row, and skips none. */
    @Override
    long stored(Target target, int updateCount, int rows) {
        return target.isUpsert() ? rows : super.stored(target, updateCount, rows);
    }

    @Override
    String reason(SQLException refusal) {
        return refusal.getErrorCode() == SUBQUERY_HAS_TWO_ROWS
                ? "a row with another key has the same value in a unique column"
                : super.reason(refusal);
    }

    /** A cut value, a character outside the column's set and MySQL's CHECK have only general states. */
    @Override
    boolean blamesRow(SQLException refusal) {
        return super.blamesRow(refusal) || Set.of(1265, 1366, 3819).contains(refusal.getErrorCode());
    }

    @Override
    boolean upsertsRowByRow() {
        return true;
    }
}
