package dev.schemas.ddl;

import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import java.net.URI;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;

/** H2, version 2. Nested values are JSON. */
final class H2Dialect extends SqlDialect {
    private static final int LONGEST_VARCHAR = 1_000_000_000;

    H2Dialect() {
        super("h2", new Limits(Limits.NONE, 256, 16_384, Limits.NONE, 9));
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
        if (!(type instanceof Scalar scalar)) {
            return type.isNested() ? "JSON" : "VARCHAR";
        }
        return switch (scalar) {
            case BOOLEAN, UUID, DATE, JSON -> scalar.name();
            case INT8 -> "TINYINT";
            case INT16 -> "SMALLINT";
            case INT32 -> "INTEGER";
            case INT64, DURATION -> "BIGINT";
            case FLOAT32 -> "REAL";
            case FLOAT64 -> "DOUBLE PRECISION";
            case BINARY -> "VARBINARY";
            case TEXT, CHAR, URI, OFFSET_DATE_TIME, YEAR_MONTH -> varchar(field, LONGEST_VARCHAR, "VARCHAR");
        };
    }

    @Override
    protected String foldPlain(String name) {
        return name.toUpperCase(Locale.ROOT);
    }

    @Override
    protected String literal(Field field, Object value) {
        // Plain text would become a JSON string.
        return (columnType(field).equals("JSON") ? "JSON " : "") + super.literal(field, value);
    }

    @Override
    protected Optional<String> matches(String column, String regex) {
        return Optional.of("REGEXP_LIKE(" + column + ", " + text("\\A(?:" + regex + ")\\z") + ")")
                // An open quotation or a comment would swallow the closing bracket.
                .filter(condition -> !regex.contains("\\Q") && !(regex.contains("#") && regex.contains("(?")));
    }
}
