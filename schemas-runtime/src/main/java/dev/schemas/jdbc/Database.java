package dev.schemas.jdbc;

import dev.schemas.batch.Batch;
import dev.schemas.batch.Faults;
import dev.schemas.ddl.Dialects;
import dev.schemas.ddl.SqlDialect;
import dev.schemas.ddl.TableName;
import dev.schemas.error.ValidationException;
import dev.schemas.jdbc.SqlColumn.Form;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import dev.schemas.vector.Vector;
import java.net.URI;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What JDBC promises of any database. A subclass for each known one says where it differs. */
class Database {
    /** Finds the start of a query that can be a subquery. */
    static final Pattern SELECT = Pattern.compile("(?is)(?:\\s|\\(|--[^\\n]*+|/\\*.*?\\*/)*+(?:SELECT|WITH|FROM)\\b");

    private final String product;
    private final @Nullable SqlDialect dialect;
    private final String quote;

    Database(String dialect) {
        this.product = dialect;
        this.dialect = Dialects.named(dialect) instanceof SqlDialect sql ? sql : null;
        this.quote = "\"";
    }

    Database(String product, String quote) {
        this.product = product;
        this.dialect = Dialects.all().stream()
                .filter(found -> found instanceof SqlDialect
                        && product.toLowerCase(Locale.ROOT).startsWith(found.name()))
                .map(SqlDialect.class::cast)
                .findFirst()
                .orElse(null);
        this.quote = quote;
    }

    static Database of(Connection connection) throws SQLException {
        DatabaseMetaData metadata = connection.getMetaData();
        return switch (metadata.getDatabaseProductName()) {
            case "PostgreSQL" -> new Postgres();
            case "MySQL", "MariaDB" -> new MySql(metadata.getDatabaseProductName(), metadata.getDriverName());
            case "SQLite" -> new Sqlite();
            case "H2" -> new H2();
            case "DuckDB" -> new DuckDb();
            case "Apache Hive" -> new HiveServer();
            case "Vertica Database" -> new VerticaServer();
            default -> new Database(metadata.getDatabaseProductName(), metadata.getIdentifierQuoteString());
        };
    }

    static Database unknown() {
        return new Database("an unknown database", "\"");
    }

    final SqlDialect dialect() {
        if (dialect == null) {
            throw new ValidationException(
                    "there is no dialect for " + product + "; create or alter the table yourself, or add a SqlDialect");
        }
        return dialect;
    }

    final String product() {
        return product;
    }

    final String quote(String name) {
        return dialect != null ? dialect.quote(name) : quote + name.replace(quote, quote + quote) + quote;
    }

    final String quoteAll(List<String> names) {
        return names.stream().map(this::quote).collect(Collectors.joining(", "));
    }

    final TableName tableName(String text) {
        return dialect != null ? dialect.tableName(text) : TableName.parse(text, name -> name);
    }

    /** Sets up a connection that is ours alone. */
    void configure(Session session) throws SQLException {}

    void disableEscapes(Statement statement) throws SQLException {
        statement.setEscapeProcessing(false);
    }

    boolean hasSavepoints() {
        return true;
    }

    /** Frees a savepoint, where that is possible; not every database can. */
    void release(Connection connection, Savepoint savepoint) throws SQLException {
        if (dialect != null) {
            connection.releaseSavepoint(savepoint);
        }
    }

    /** Tells whether a column holds only values of its type. */
    boolean enforcesTypes() {
        return true;
    }

    /** Tells whether a prepared statement knows its columns before it has run. */
    boolean describesBeforeRunning() {
        return true;
    }

    /** Tells whether a column's type and nullability can be changed alone, keeping all else about it. */
    boolean altersColumns() {
        return true;
    }

    /** Returns the actions of ALTER TABLE that add a column. */
    List<String> addColumn(Field field) {
        return List.of("ADD COLUMN " + dialect().definition(field));
    }

    /** Tells whether CREATE and ALTER are rolled back with the transaction that they are in. */
    boolean hasTransactionalDdl() {
        return false;
    }

    /** Tells whether only one transaction at a time can write. */
    boolean hasOneWriter() {
        return false;
    }

    /** Tells whether one upsert of several rows with one key takes them in turn. */
    boolean upsertsRowByRow() {
        return false;
    }

    Catalog catalog(Session session) {
        return new Catalog(session);
    }

    List<SqlColumn> columns(ResultSetMetaData metadata) throws SQLException {
        List<SqlColumn> columns = new ArrayList<>();
        for (int i = 1; i <= metadata.getColumnCount(); i++) {
            String typeName = Objects.requireNonNullElse(metadata.getColumnTypeName(i), "");
            columns.add(column(
                    SqlColumn.unknown(metadata.getColumnLabel(i), typeName, metadata.getColumnType(i)),
                    metadata.getPrecision(i),
                    metadata.getScale(i)));
        }
        return columns;
    }

    /** Finds the type of a column that so far is {@link SqlColumn#unknown}. */
    SqlColumn column(SqlColumn column, int precision, int scale) {
        return StandardTypes.column(column, precision, scale);
    }

    /** Returns the columns of a query, if possible without running it. */
    List<SqlColumn> describe(Session session, String sql, List<@Nullable Object> parameters) throws SQLException {
        try (PreparedStatement statement = prepare(session, sql, parameters)) {
            return describe(statement);
        }
    }

    final List<SqlColumn> describe(PreparedStatement statement) throws SQLException {
        ResultSetMetaData metadata = describesBeforeRunning() ? statement.getMetaData() : null;
        return metadata == null ? sample(statement) : columns(metadata);
    }

    final List<SqlColumn> sample(PreparedStatement statement) throws SQLException {
        int limit = statement.getMaxRows();
        statement.setMaxRows(1);
        try (ResultSet rows = statement.executeQuery()) {
            return columns(rows.getMetaData());
        } finally {
            statement.setMaxRows(limit);
        }
    }

    final PreparedStatement prepare(Session session, String sql, List<@Nullable Object> parameters)
            throws SQLException {
        PreparedStatement statement = session.connection().prepareStatement(sql);
        try {
            for (int i = 0; i < parameters.size(); i++) {
                Object value = parameters.get(i);
                statement.setObject(i + 1, value == null ? null : parameter(value));
            }
            return statement;
        } catch (SQLException | RuntimeException e) {
            statement.close();
            throw e;
        }
    }

    /** Runs a query whose rows stream. The session closes its statement. */
    ResultSet query(Session session, String sql, List<@Nullable Object> parameters) throws SQLException {
        PreparedStatement statement = prepare(session, sql, parameters);
        session.onClose(statement::close);
        stream(statement);
        return statement.executeQuery();
    }

    /** Returns what to give the driver for a value, so that it means what the same value does in a loaded row. */
    Object parameter(Object value) {
        if (value instanceof Instant instant) {
            return instant.atOffset(ZoneOffset.UTC);
        }
        if (value instanceof Enum<?> constant) {
            return constant.name();
        }
        if (value instanceof Duration duration) {
            return duration.toNanos();
        }
        return value instanceof URI || value instanceof Character || value instanceof YearMonth
                ? value.toString()
                : value;
    }

    /** Returns the clause that ends a query after so many rows, or nothing if that is not known. */
    String limit(long rows) {
        return dialect != null
                        && Set.of("postgresql", "mysql", "sqlite", "duckdb", "vertica")
                                .contains(dialect.name())
                ? " LIMIT " + rows
                : "";
    }

    /** Sets up a session for a query that is yet to be prepared, and undoes that when it closes. */
    void prepareRead(Session session) throws SQLException {}

    /** Makes a statement's rows arrive a part at a time. */
    void stream(Statement statement) throws SQLException {
        statement.setFetchSize(Batch.TARGET_ROWS);
    }

    /** Returns the expression to select in place of a column that the driver would not deliver faithfully. */
    Optional<String> projection(SqlColumn column, String name) {
        return Optional.empty();
    }

    /** Returns a query that gives the same rows with each {@link #projection} applied, if one is needed and possible. */
    Optional<String> projectQuery(String sql, List<SqlColumn> columns) {
        return Optional.empty();
    }

    /** Selects a query's columns by their names, each with its {@link #projection}. */
    final String selectByName(List<SqlColumn> columns, String sql) {
        return columns.stream()
                .map(column -> projection(column, quote(column.name())).orElse(quote(column.name())))
                .collect(Collectors.joining(", ", "SELECT ", " FROM " + subquery(sql)));
    }

    /** The line break ends a comment on the query's last line. */
    static String subquery(String sql) {
        return "(" + withoutSemicolon(sql) + "\n) q";
    }

    static String withoutSemicolon(String sql) {
        return sql.strip().replaceFirst(";\\z", "");
    }

    /** Says why a column cannot be read from a result set that someone else has opened. */
    Optional<String> unreadableAsFound(SqlColumn column) {
        return Optional.empty();
    }

    /** Returns the type in which to fetch a column for a field. */
    Type readType(SqlColumn column, Field field) {
        // Nanoseconds reach only from 1678 to 2261, which a field with fewer digits should not be held to.
        return column.type() instanceof TimeType stored
                        && stored.digits() > 6
                        && field.type() instanceof TimeType wanted
                ? stored.withDigits(wanted.digits())
                : column.type();
    }

    /** Returns the reader of a column into its {@link #readType}; the field says only how to round. */
    CellReader reader(SqlColumn column, Field stored) {
        return CellReaders.of(column, stored);
    }

    /** Returns how to put off the parsing of a result's column, if that is quicker than its {@link #reader}. */
    @Nullable
    LateColumn late(ResultSet rows, int index, SqlColumn column, Field stored) throws SQLException {
        return null;
    }

    /** Tells whether the driver gives the database's own lists, maps and structs as text. */
    boolean spellsNestedValues() {
        return false;
    }

    /** Returns the reader of a nested field's column into the text of JSON. */
    CellReader jsonReader(SqlColumn column) {
        return CellReaders.TEXT;
    }

    /** Returns the field as which to parse that text. */
    Field jsonField(SqlColumn column, Field field) {
        return field;
    }

    /** Tells whether comparing the column with a parameter keeps at least the rows that our own comparison keeps. */
    boolean comparesAlike(SqlColumn column) {
        Type type = column.type();
        return type.isInteger() || type instanceof DecimalType || type == Scalar.DATE || type instanceof TimeType;
    }

    /** Returns the type in which to send a field's values to a column. */
    Type writeType(SqlColumn column, Field field) {
        if (column.form() == Form.ANY_NUMBER) {
            return field.type().isNumeric() ? field.type() : Scalar.INT64;
        }
        return readType(column, field);
    }

    /** Reports the values, of a type that is not nested, that the database would refuse or change. */
    void checkValues(Type type, Vector values, Faults faults) {
        ValueChecks.years(type, values, faults);
    }

    /** Sets up a session for a load, and undoes that when it closes. */
    void prepareLoad(Session session, Target target) throws SQLException {}

    Loader<?> loader(Session session, Target target) throws SQLException {
        return new InsertLoader(session, target, 1);
    }

    /** Returns the statement that inserts, or upserts, the given list of rows. */
    String insert(Target target, String values) {
        if (target.isUpsert()) {
            throw new ValidationException("upsert() is not available on " + product + "; use append() or replace()");
        }
        return insertInto(target, values);
    }

    /** Returns a plain INSERT, whatever keys the target has. */
    final String insertInto(Target target, String values) {
        return "INSERT INTO " + target.table() + " (" + quoteAll(target.names()) + ") " + values;
    }

    /** Returns the ON CONFLICT clause of an upsert, or nothing. */
    final String onConflict(Target target) {
        if (!target.isUpsert()) {
            return "";
        }
        List<String> updated = target.valueNames().isEmpty() ? target.keys() : target.valueNames();
        return updated.stream()
                .map(name -> quote(name) + " = excluded." + quote(name))
                .collect(Collectors.joining(", ", " ON CONFLICT (" + quoteAll(target.keys()) + ") DO UPDATE SET ", ""));
    }

    String placeholder(ColumnWriter column) {
        return "?";
    }

    /** Returns what sets a parameter to a column's values that are not null. */
    Parameter parameter(ColumnWriter column, Vector values) {
        return Parameter.of(column.type(), values);
    }

    int nullType(SqlColumn column) {
        return column.jdbcType();
    }

    /** Returns how many rows a statement stored, given the count that the driver returned and the rows in it. */
    long stored(Target target, int updateCount, int rows) {
        return updateCount == Statement.SUCCESS_NO_INFO ? rows : updateCount;
    }

    /** Tells whether a failure is surely that of a row's values, so that the other rows may be stored without it. */
    boolean blamesRow(SQLException refusal) {
        // Bad data, a constraint, a view's check, a trigger's own error, or a value too large for an index.
        return String.valueOf(refusal.getSQLState()).matches("(21|22|23|27|44|45)...|P0001|54000");
    }

    /** Waits until a commit is on the disk, where the commit itself does not. */
    void persist(Session session) throws SQLException {}

    /** Returns the database's reason for refusing a row. */
    String reason(SQLException refusal) {
        return String.valueOf(refusal.getMessage());
    }
}
