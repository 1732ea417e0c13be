package dev.schemas.ddl;

import dev.schemas.error.Messages;
import dev.schemas.error.Misfit;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TableSchema;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** PostgreSQL. Lists of single values are arrays; other nested values are JSON, which unlike JSONB keeps their order. */
final class PostgresDialect extends SqlDialect {
    private static final int LONGEST_VARCHAR = 10_485_760;
    private static final Set<String> SYSTEM_COLUMNS = Set.of("tableoid", "xmin", "cmin", "xmax", "cmax", "ctid");

    PostgresDialect() {
        super("postgresql", new Limits(63, 63, 1600, 32, 6));
    }

    @Override
    public String columnType(Field field) {
        Type type = field.type();
        if (type instanceof DecimalType decimal) {
            return decimal("NUMERIC", decimal);
        }
        if (type instanceof TimeType time) {
            return standardTime(time);
        }
        if (type instanceof ListType list && isArray(list)) {
            return columnType(Field.optional(field.name(), list.element())) + "[]";
        }
        if (!(type instanceof Scalar scalar)) {
            return type.isNested() ? "JSON" : "TEXT";
        }
        return switch (scalar) {
            case BOOLEAN, UUID, DATE, JSON -> scalar.name();
            case INT8, INT16 -> "SMALLINT";
            case INT32 -> "INTEGER";
            case INT64, DURATION -> "BIGINT";
            case FLOAT32 -> "REAL";
            case FLOAT64 -> "DOUBLE PRECISION";
            case BINARY -> "BYTEA";
            case TEXT, CHAR, URI, OFFSET_DATE_TIME, YEAR_MONTH -> varchar(field, LONGEST_VARCHAR, "TEXT");
        };
    }

    /** Arrays of arrays must be rectangular, which lists of lists are not. */
    private boolean isArray(ListType list) {
        return !list.element().isNested()
                && list.element() != Scalar.JSON
                && !(list.element() instanceof TimeType time && time.digits() > limits().timeDigits());
    }

    @Override
    public String text(String text) {
        // The E form means the same whatever standard_conforming_strings says.
        return text.contains("\\") ? "E" + super.text(text.replace("\\", "\\\\")) : super.text(text);
    }

    @Override
    protected String foldPlain(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    @Override
    protected List<Problem> ownProblems(TableSchema table) {
        return table.rowType().fields().stream()
                .filter(field -> SYSTEM_COLUMNS.contains(fold(field.column())))
                .map(field -> new Problem(
                        field.name(),
                        "the name " + Messages.quote(field.column()) + " belongs to a system column of postgresql",
                        Problems.RENAME_COLUMN))
                .toList();
    }

    @Override
    protected String literal(Field field, Object value) {
        if (value instanceof byte[] bytes) {
            return text("\\x" + SqlText.hex(bytes));
        }
        if (field.type().isTextual() && value.toString().indexOf(0) >= 0) {
            throw new Misfit(value, "has a NUL character, which postgresql cannot hold");
        }
        return field.type() instanceof ListType list && isArray(list) ? "'{}'" : super.literal(field, value);
    }

    @Override
    protected Optional<String> length(Field field) {
        return field.type() instanceof ListType list
                ? Optional.of((isArray(list) ? "CARDINALITY(" : "JSON_ARRAY_LENGTH(") + column(field) + ")")
                : super.length(field);
    }

    @Override
    protected Optional<String> matches(String column, String regex) {
        return Optional.of(regex)
                .filter(PortableRegex::isPortable)
                .map(portable -> column + " ~ " + text(PortableRegex.anchored(portable)));
    }

    /** Text is never cast explicitly, which would cut it where an assignment fails. */
    @Override
    String using(Field before, Field after) {
        String type = columnType(after);
        if (type.equals("JSON") && before.type().isNested()) {
            return " USING TO_JSON(" + column(after) + ")";
        }
        boolean assignable = type.matches("TEXT|VARCHAR.*")
                || (before.type().isNumeric() && after.type().isNumeric())
                || (before.type() instanceof TimeType && after.type() instanceof TimeType);
        return assignable ? "" : " USING CAST(" + column(after) + " AS " + type + ")";
    }
}
