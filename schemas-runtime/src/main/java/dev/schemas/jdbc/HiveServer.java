package dev.schemas.jdbc;

import dev.schemas.ddl.Dialects;
import dev.schemas.ddl.HiveDialect;
import dev.schemas.error.ValidationException;
import dev.schemas.jdbc.SqlColumn.Form;
import dev.schemas.type.Field;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import dev.schemas.vector.Values;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Hive, for reading. Its driver pastes parameters into the SQL and passes dates through the JVM's zone, so statements
 * get literals of our own, and dates and times are selected as text.
 */
final class HiveServer extends Database {
    static final HiveDialect DIALECT = (HiveDialect) Dialects.named("hive");

    private static final Pattern ORDER_BY = Pattern.compile("(?i)\\b(ORDER|SORT)\\s+BY\\b");
    private static final Pattern TOKEN = Pattern.compile(
            "(?s)'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|`[^`]*+`|--[^\\n]*+|/\\*.*?\\*/|\\?");

    HiveServer() {
        super("Apache Hive", "`");
    }

    @Override
    Catalog catalog(Session session) {
        return new HiveCatalog(session);
    }

    /** Runs a statement with no parameters, and returns its rows, if it has any. */
    static List<List<@Nullable String>> run(Session session, String sql) throws SQLException {
        try (Statement statement = session.connection().createStatement()) {
            return statement.execute(sql) ? Session.texts(statement.getResultSet()) : List.of();
        }
    }

    /** Changes a setting until the session closes. */
    static void set(Session session, String key, String value) throws SQLException {
        String found = get(session, key);
        run(session, "SET " + key + "=" + value);
        session.onClose(() -> run(session, "SET " + key + "=" + found));
    }

    static String get(Session session, String key) throws SQLException {
        String found = String.valueOf(run(session, "SET " + key).get(0).get(0));
        return found.contains("=") ? found.substring(found.indexOf('=') + 1) : "";
    }

    /** The vectorized reader of Parquet turns nulls inside lists, maps and structs into other values. */
    @Override
    void prepareRead(Session session) throws SQLException {
        set(
                session,
                "hive.vectorized.input.format.excludes",
                "org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat");
    }

    @Override
    List<SqlColumn> describe(Session session, String sql, List<@Nullable Object> parameters) throws SQLException {
        String query = withLiterals(sql, parameters);
        if (!SELECT.matcher(query).lookingAt() && !query.strip().matches("(?is)(SHOW|DESC|DESCRIBE|EXPLAIN)\\b.*")) {
            throw new ValidationException("a query of Hive starts with SELECT, WITH, FROM, SHOW, DESCRIBE or EXPLAIN");
        }
        try (Statement statement = session.connection().createStatement();
                ResultSet none = statement.executeQuery(
                        SELECT.matcher(query).lookingAt() ? "SELECT * FROM " + subquery(query) + " LIMIT 0" : query)) {
            return columns(none.getMetaData());
        }
    }

    @Override
    ResultSet query(Session session, String sql, List<@Nullable Object> parameters) throws SQLException {
        if (ORDER_BY.matcher(sql).find()) {
            set(session, "hive.remove.orderby.in.subquery", "false");
        }
        Statement statement = session.connection().createStatement();
        session.onClose(statement::close);
        stream(statement);
        return statement.executeQuery(withLiterals(sql, parameters));
    }

    private String withLiterals(String sql, List<@Nullable Object> parameters) {
        long marks = TOKEN.matcher(sql)
                .results()
                .filter(token -> token.group().equals("?"))
                .count();
        if (marks != parameters.size()) {
            throw new ValidationException(
                    "the query has " + marks + " question marks, but " + parameters.size() + " parameters");
        }
        Iterator<@Nullable Object> values = parameters.iterator();
        return TOKEN.matcher(sql)
                .replaceAll(token ->
                        Matcher.quoteReplacement(token.group().equals("?") ? literal(values.next()) : token.group()));
    }

    private String literal(@Nullable Object given) {
        Object value = given == null ? null : parameter(given);
        if (value == null || value instanceof Boolean) {
            return String.valueOf(value);
        }
        if (value instanceof Double || value instanceof Float) {
            return "CAST('" + value + "' AS " + (value instanceof Float ? "FLOAT)" : "DOUBLE)");
        }
        if (value instanceof Number) {
            String digits =
                    new BigDecimal(value.toString()).toPlainString() + (value instanceof BigDecimal ? "BD" : "");
            // After another minus, this one would start a comment.
            return digits.startsWith("-") ? "(" + digits + ")" : digits;
        }
        if (value instanceof byte[] bytes) {
            return "UNHEX('" + HexFormat.of().formatHex(bytes) + "')";
        }
        String keyword = value instanceof LocalDate
                ? "DATE "
                : value instanceof LocalDateTime || value instanceof OffsetDateTime ? "TIMESTAMP " : "";
        return keyword + DIALECT.text(ClockText.parameter(value).toString());
    }

    @Override
    List<SqlColumn> columns(ResultSetMetaData metadata) throws SQLException {
        List<SqlColumn> columns = new ArrayList<>();
        for (int i = 1; i <= metadata.getColumnCount(); i++) {
            // A label may start with its table, and no name has a dot of its own.
            String name = metadata.getColumnLabel(i)
                    .substring(metadata.getColumnLabel(i).lastIndexOf('.') + 1);
            try {
                String type = metadata.getColumnTypeName(i);
                columns.add(HiveTypes.column(
                        name,
                        type.equals("decimal")
                                ? "decimal(" + metadata.getPrecision(i) + "," + metadata.getScale(i) + ")"
                                : type));
            } catch (SQLException e) {
                // In a Turkish locale the driver knows no type with an I in it, and only its complaint names the type.
                String[] complaint = String.valueOf(e.getMessage()).split("Unrecognized column type: ", 2);
                if (complaint.length < 2) {
                    throw e;
                }
                SqlColumn column = HiveTypes.column(name, complaint[1].toLowerCase(Locale.ROOT));
                columns.add(complaint[1].equals("DECIMAL") ? column.as(Scalar.TEXT, Form.ANY_NUMBER) : column);
            }
        }
        return columns;
    }

    @Override
    String limit(long rows) {
        return rows <= Integer.MAX_VALUE ? " LIMIT " + rows : "";
    }

    @Override
    Optional<String> projection(SqlColumn column, String name) {
        if (column.partition() && column.type() == Scalar.TEXT) {
            return Optional.of("NULLIF(" + name + ", '__HIVE_DEFAULT_PARTITION__')");
        }
        return ClockText.isTime(column.type()) ? Optional.of("CAST(" + name + " AS STRING)") : Optional.empty();
    }

    @Override
    Optional<String> projectQuery(String sql, List<SqlColumn> columns) {
        return Optional.of(selectByName(columns, sql))
                .filter(projected -> columns.stream().anyMatch(column -> ClockText.isTime(column.type())));
    }

    @Override
    Optional<String> unreadableAsFound(SqlColumn column) {
        return Optional.of("the driver passes dates and times through the JVM's zone")
                .filter(reason -> ClockText.isTime(column.type()));
    }

    @Override
    Type readType(SqlColumn column, Field field) {
        return column.type() instanceof TimeType stored && field.type() instanceof TimeType wanted
                ? stored.withDigits(wanted.digits())
                : column.type();
    }

    @Override
    CellReader reader(SqlColumn column, Field stored) {
        if (stored.type() == Scalar.BINARY) {
            return (rows, index, out) -> Values.append(Scalar.BINARY, out, rows.getObject(index));
        }
        return ClockText.isTime(stored.type()) ? CellReaders.parsing(stored) : super.reader(column, stored);
    }

    @Override
    boolean spellsNestedValues() {
        return true;
    }

    @Override
    CellReader jsonReader(SqlColumn column) {
        return (rows, index, out) -> {
            String text = rows.getString(index);
            Values.append(Scalar.TEXT, out, text == null ? null : HiveTypes.withQuotedKeys(text));
        };
    }

    @Override
    Field jsonField(SqlColumn column, Field field) {
        if (column.isText()) {
            return field;
        }
        return field.withType(Leaves.map(field.type(), leaf -> {
            if (leaf == Scalar.BINARY) {
                throw new ValidationException(
                        field.label() + ": Hive's server garbles binary values inside lists, maps and"
                                + " structs; read the table's files, or select them with base64()");
            }
            return leaf instanceof TimeType time && time.kind() == TimeType.Kind.INSTANT
                    ? TimeType.DATE_TIME.withDigits(time.digits())
                    : leaf == Scalar.DURATION ? Scalar.INT64 : leaf == Scalar.JSON ? Scalar.TEXT : leaf;
        }));
    }

    /** Inside files, Hive compares old dates and decimals with statistics that it may misread. */
    @Override
    boolean comparesAlike(SqlColumn column) {
        return column.type().isInteger() || (column.partition() && column.type() == Scalar.DATE);
    }

    @Override
    Type writeType(SqlColumn column, Field field) {
        return HiveTypes.withTimesOf(field.type(), column.type());
    }
}
