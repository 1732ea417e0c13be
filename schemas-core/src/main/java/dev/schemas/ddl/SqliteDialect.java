package dev.schemas.ddl;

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
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** SQLite 3.35 or later. Dates and times are text in the form of its own functions; nested values are JSON text. */
final class SqliteDialect extends SqlDialect {
    /** The digits that survive a numeric column, which holds doubles. */
    static final int EXACT_DIGITS = 15;

    SqliteDialect() {
        super("sqlite", new Limits(Limits.NONE, Limits.NONE, 2000, Limits.NONE, 9));
    }

    @Override
    public String columnType(Field field) {
        Type type = field.type();
        if (type instanceof DecimalType decimal) {
            // A type whose name holds TEXT is never converted to a number.
            return decimal(decimal.precision() <= EXACT_DIGITS ? "DECIMAL" : "DECIMAL_TEXT", decimal);
        }
        if (type instanceof TimeType time) {
            return switch (time.kind()) {
                case TIME -> "TIME";
                case DATE_TIME -> "DATETIME";
                case INSTANT -> "TIMESTAMPTZ";
            };
        }
        if (!(type instanceof Scalar scalar)) {
            return "TEXT";
        }
        return switch (scalar) {
            case BOOLEAN, DATE -> scalar.name();
            case INT8, INT16, INT32, INT64, DURATION -> "INTEGER";
            case FLOAT32, FLOAT64 -> "REAL";
            case BINARY -> "BLOB";
            case TEXT, URI -> varchar(field, Limits.NONE - 1, "TEXT");
            case CHAR, UUID, OFFSET_DATE_TIME, YEAR_MONTH, JSON -> "TEXT";
        };
    }

    @Override
    protected List<Problem> ownProblems(TableSchema table) {
        return tableName(table.name()).table().toLowerCase(Locale.ROOT).startsWith("sqlite_")
                ? List.of(new Problem("", "sqlite reserves the names that start with sqlite_", Problems.RENAME_TABLE))
                : List.of();
    }

    @Override
    protected String literal(Field field, Object value) {
        if (value instanceof Boolean flag) {
            return flag ? "1" : "0";
        }
        if (value instanceof Float single) {
            return super.literal(field, single.doubleValue());
        }
        if (field.type().isTextual() && value.toString().indexOf(0) >= 0) {
            throw new Misfit(value, "has a NUL character, which would end the statement in sqlite");
        }
        return isDecimalText(field) ? text(super.literal(field, value)) : super.literal(field, value);
    }

    @Override
    protected Optional<String> length(Field field) {
        String function = field.type() instanceof ListType ? "JSON_ARRAY_LENGTH(" : "LENGTH(";
        return field.type() instanceof ListType || super.length(field).isPresent()
                ? Optional.of(function + column(field) + ")")
                : Optional.empty();
    }

    @Override
    protected Optional<String> commentOn(String table, Field field, @Nullable String comment) {
        return Optional.empty();
    }

    /** SQLite has no column comments, but keeps the text of the statement. */
    @Override
    public String definition(Field field) {
        return super.definition(field)
                + comment(field)
                        .map(text -> " /* " + text.replace("*/", "* /") + " */")
                        .orElse("");
    }

    @Override
    String notFinite(Field field, double value) {
        if (Double.isNaN(value)) {
            throw new Misfit(value, "would become null in sqlite");
        }
        return value > 0 ? "9e999" : "-9e999";
    }

    @Override
    String utcSuffix() {
        return "";
    }

    @Override
    String number(Field field) {
        return isDecimalText(field) ? "CAST(" + column(field) + " AS NUMERIC)" : column(field);
    }

    @Override
    boolean typeBoundsLength(Field field) {
        return false;
    }

    static boolean isDecimalText(Field field) {
        return field.type() instanceof DecimalType decimal && decimal.precision() > EXACT_DIGITS;
    }

    @Override
    Migration migration(SchemaDiff diff) {
        return new SqliteMigration(this, diff);
    }
}
