package dev.schemas.ddl;

import dev.schemas.error.Misfit;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import java.net.URI;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;

/** DuckDB. Nested values keep their shape, as lists, maps and structs. */
final class DuckDbDialect extends SqlDialect {
    DuckDbDialect() {
        super("duckdb", new Limits(Limits.NONE, Limits.NONE, Limits.NONE, Limits.NONE, 6));
    }

    @Override
    public String columnType(Field field) {
        return field.type().isNested() && !isNative(field.type()) ? "JSON" : type(field.type());
    }

    private String type(Type type) {
        if (type instanceof DecimalType decimal) {
            return decimal("DECIMAL", decimal);
        }
        if (type instanceof TimeType time) {
            return switch (time.kind()) {
                case TIME -> "TIME";
                case DATE_TIME -> time.digits() > 6 ? "TIMESTAMP_NS" : "TIMESTAMP";
                case INSTANT -> "TIMESTAMPTZ";
            };
        }
        if (type instanceof ListType list) {
            return type(list.element()) + "[]";
        }
        if (type instanceof MapType map) {
            return "MAP(" + type(map.key()) + ", " + type(map.value()) + ")";
        }
        if (type instanceof RowType row) {
            return row.fields().stream()
                    .map(field -> column(field) + " " + type(field.type()))
                    .collect(Collectors.joining(", ", "STRUCT(", ")"));
        }
        return switch (type instanceof Scalar scalar ? scalar : Scalar.TEXT) {
            case BOOLEAN -> "BOOLEAN";
            case INT8 -> "TINYINT";
            case INT16 -> "SMALLINT";
            case INT32 -> "INTEGER";
            case INT64, DURATION -> "BIGINT";
            case FLOAT32 -> "FLOAT";
            case FLOAT64 -> "DOUBLE";
            case BINARY -> "BLOB";
            case UUID -> "UUID";
            case DATE -> "DATE";
            case JSON -> "JSON";
            case TEXT, CHAR, URI, OFFSET_DATE_TIME, YEAR_MONTH -> "VARCHAR";
        };
    }

    /** What has an empty struct, names equal but for case, a nested key or too fine a time is kept as JSON. */
    private boolean isNative(Type type) {
        if (type instanceof RowType row) {
            long names = row.columns().stream()
                    .map(column -> column.toLowerCase(Locale.ROOT))
                    .distinct()
                    .count();
            return names > 0 && names == row.size() && row.fields().stream().allMatch(field -> isNative(field.type()));
        }
        if (type instanceof ListType list) {
            return isNative(list.element());
        }
        if (type instanceof MapType map) {
            return !map.key().isNested() && isNative(map.key()) && isNative(map.value());
        }
        return !(type instanceof TimeType time && time.digits() > timeDigits(time.kind()));
    }

    @Override
    protected String literal(Field field, Object value) {
        if (value instanceof byte[] bytes) {
            return "CAST('" + HexFormat.of().withPrefix("\\x").formatHex(bytes) + "' AS BLOB)";
        }
        if (field.type().isTextual() && value.toString().indexOf(0) >= 0) {
            throw new Misfit(value, "has a NUL character, which would end the statement in duckdb");
        }
        return super.literal(field, value);
    }

    @Override
    protected Optional<String> length(Field field) {
        Type type = field.type();
        if (type instanceof MapType && isNative(type)) {
            return Optional.of("CARDINALITY(" + column(field) + ")");
        }
        return (type instanceof ListType && isNative(type)) || type == Scalar.TEXT || type == Scalar.URI
                ? Optional.of("LENGTH(" + column(field) + ")")
                : super.length(field);
    }

    @Override
    protected Optional<String> matches(String column, String regex) {
        return Optional.of(regex)
                .filter(PortableRegex::isPortable)
                .map(portable -> "REGEXP_FULL_MATCH(" + column + ", " + text(portable) + ")");
    }

    @Override
    int timeDigits(TimeType.Kind kind) {
        return kind == TimeType.Kind.DATE_TIME ? 9 : 6;
    }

    @Override
    Migration migration(SchemaDiff diff) {
        return new DuckDbMigration(this, diff);
    }
}
