package dev.schemas.ddl;

import dev.schemas.error.Misfit;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.Scalar;
import dev.schemas.type.TableSchema;
import dev.schemas.type.TimeType;
import dev.schemas.vector.Values;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A dialect for a relational database, in standard SQL unless a method is overridden. A subclass gives its name, its
 * limits and its column types.
 */
public abstract class SqlDialect implements Dialect {
    private final String name;
    private final Limits limits;

    protected SqlDialect(String name, Limits limits) {
        this.name = name;
        this.limits = limits;
    }

    @Override
    public final String name() {
        return name;
    }

    public final Limits limits() {
        return limits;
    }

    /** Returns the SQL type of a field's column. */
    public abstract String columnType(Field field);

    /** Quotes a name just as it is. */
    public String quote(String name) {
        return SqlText.enclose(name, "\"");
    }

    /** Returns a plain name in the case that the database gives it when unquoted, and any other name as it is. */
    public final String fold(String name) {
        return SqlText.isPlain(name) ? foldPlain(name) : name;
    }

    /** Splits a name such as {@code sales.orders}, and folds its plain parts. */
    public final TableName tableName(String text) {
        return TableName.parse(text, this::fold);
    }

    /** Returns a literal that stands for exactly this text. */
    public String text(String text) {
        return SqlText.enclose(text, "'");
    }

    @Override
    public final List<Problem> problems(TableSchema table) {
        Problems problems = new Problems(name, limits);
        problems.checkNames(table, this::nameFault);
        problems.checkKeys(table.rowType());
        for (Field field : table.rowType().fields()) {
            if (field.type() instanceof TimeType time && time.digits() > timeDigits(time.kind())) {
                int most = timeDigits(time.kind());
                problems.add(
                        field.name(),
                        name + " keeps " + most + " digits after the second, not " + time.digits(),
                        "declare @Precision(value = " + most + ", truncate = true)");
            }
            try {
                defaultLiteral(field);
            } catch (Misfit misfit) {
                problems.add(field.name(), "the default " + misfit.describe(), "choose another default");
            }
        }
        return Stream.concat(problems.list().stream(), ownProblems(table).stream())
                .toList();
    }

    @Override
    public final List<String> create(TableSchema table) {
        requireHolds(table);
        String target = tableName(table.name()).render(this::quote);
        List<String> statements = new ArrayList<>(List.of(createTable(target, table)));
        statements.addAll(comments(target, table));
        return List.copyOf(statements);
    }

    @Override
    public final List<String> alter(SchemaDiff diff) {
        requireHolds(diff.after());
        return migration(diff).write();
    }

    /** Returns a plain name in the case that the database gives it when unquoted. */
    protected String foldPlain(String name) {
        return name;
    }

    /** Says what the system has against a name, reading on from it: {@code ends with a space}. */
    protected Optional<String> nameFault(String name) {
        return Optional.empty();
    }

    /** Lists the problems that {@link Limits} does not cover. */
    protected List<Problem> ownProblems(TableSchema table) {
        return List.of();
    }

    /** Renders a default, given in the form of {@link Values}; throws {@link Misfit} if the system cannot hold it. */
    protected String literal(Field field, Object value) {
        if (value instanceof Boolean flag) {
            return flag ? "TRUE" : "FALSE";
        }
        if (value instanceof Number number) {
            if (field.type().isFloating() && !Double.isFinite(number.doubleValue())) {
                return notFinite(field, number.doubleValue());
            }
            return number instanceof BigDecimal decimal ? decimal.toPlainString() : number.toString();
        }
        if (value instanceof Duration duration) {
            return Long.toString(duration.toNanos());
        }
        if (value instanceof byte[] bytes) {
            return "X'" + SqlText.hex(bytes) + "'";
        }
        if (field.type().isNested()) {
            return text(value instanceof List ? "[]" : "{}");
        }
        if (field.type() == Scalar.DATE || field.type() instanceof TimeType) {
            String time = SqlText.time(value);
            if (time.startsWith("+") || time.startsWith("-") || time.startsWith("0000")) {
                throw new Misfit(value, "is outside the years 1 to 9999");
            }
            return text(value instanceof Instant ? time + utcSuffix() : time);
        }
        return text(value.toString());
    }

    /** Returns the expression for the characters, bytes or elements of a field's value, if there is one. */
    protected Optional<String> length(Field field) {
        if (field.type() == Scalar.BINARY) {
            return Optional.of("OCTET_LENGTH(" + column(field) + ")");
        }
        return field.type() == Scalar.TEXT || field.type() == Scalar.URI
                ? Optional.of("CHAR_LENGTH(" + column(field) + ")")
                : Optional.empty();
    }

    /** Returns the condition that a whole value matches a Java pattern, if the system can test that. */
    protected Optional<String> matches(String column, String regex) {
        return Optional.empty();
    }

    /** Returns the statement that sets a column's comment or, given null, removes it; empty if there is none. */
    protected Optional<String> commentOn(String table, Field field, @Nullable String comment) {
        return Optional.of("COMMENT ON COLUMN " + table + "." + column(field) + " IS "
                + (comment == null ? "NULL" : text(comment)));
    }

    /** Returns the quoted name of a field's column. */
    protected final String column(Field field) {
        return quote(fold(field.column()));
    }

    Migration migration(SchemaDiff diff) {
        return new Migration(this, diff);
    }

    /** Returns the clause that converts stored values to a new type, where the system needs one. */
    String using(Field before, Field after) {
        return "";
    }

    int timeDigits(TimeType.Kind kind) {
        return limits.timeDigits();
    }

    String notFinite(Field field, double value) {
        return "CAST('" + value + "' AS " + columnType(field) + ")";
    }

    String utcSuffix() {
        return "+00:00";
    }

    /** Returns a numeric field's value as a number. */
    String number(Field field) {
        return column(field);
    }

    /** Tells whether the column's type alone refuses a value that is longer than the field allows. */
    boolean typeBoundsLength(Field field) {
        return columnType(field).endsWith("(" + Columns.declaredMaxLength(field) + ")");
    }

    String constraintState() {
        return "";
    }

    String tableOptions() {
        return "";
    }

    Optional<String> comment(Field field) {
        return SqlText.comment(field, Limits.NONE);
    }

    Optional<String> defaultLiteral(Field field) {
        return Columns.defaultValue(field).map(value -> literal(field, value));
    }

    /** Returns a column's name, type, default and nullability, as in CREATE TABLE and ADD COLUMN. */
    public String definition(Field field) {
        return column(field) + " " + columnType(field)
                + defaultLiteral(field).map(literal -> " DEFAULT " + literal).orElse("")
                + (field.nullable() ? "" : " NOT NULL");
    }

    final String columnList(List<Field> fields) {
        return fields.stream().map(this::column).collect(Collectors.joining(", "));
    }

    final String createTable(String target, TableSchema table) {
        List<String> lines = new ArrayList<>();
        table.rowType().fields().forEach(field -> lines.add(definition(field)));
        Constraints.of(this, table).forEach(constraint -> lines.add(constraint.definition()));
        return "CREATE TABLE " + target + " " + SqlText.block(lines) + tableOptions();
    }

    final List<String> comments(String target, TableSchema table) {
        return table.rowType().fields().stream()
                .flatMap(field -> comment(field).flatMap(text -> commentOn(target, field, text)).stream())
                .toList();
    }

    /** Returns {@code VARCHAR(n)} for a field whose values have from 1 to {@code limit} characters at most. */
    static String varchar(Field field, int limit, String otherwise) {
        int longest = Columns.maxLength(field);
        return longest >= 1 && longest <= limit ? "VARCHAR(" + longest + ")" : otherwise;
    }

    static String decimal(String keyword, DecimalType type) {
        return keyword + "(" + type.precision() + "," + type.scale() + ")";
    }

    static String standardTime(TimeType type) {
        return switch (type.kind()) {
            case TIME -> "TIME(" + type.digits() + ")";
            case DATE_TIME -> "TIMESTAMP(" + type.digits() + ")";
            case INSTANT -> "TIMESTAMP(" + type.digits() + ") WITH TIME ZONE";
        };
    }

    @Override
    public final String toString() {
        return name;
    }
}
