package dev.schemas.ddl;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.error.Misfit;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.Layout;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TableSchema;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** MySQL 8.0.17 and MariaDB 10.5, or later, with InnoDB. An instant is a DATETIME in UTC; nested values are JSON. */
final class MySqlDialect extends SqlDialect {
    private static final int LONGEST_VARCHAR = 1024;
    private static final int INDEXED_LENGTH = 255;
    private static final int INDEX_BYTES = 3072;
    private static final int ROW_BYTES = 65_535;
    private static final int PAGE_ROW_BYTES = 8100;
    private static final int LARGEST_SCALE = 30;

    MySqlDialect() {
        super("mysql", new Limits(Limits.NONE, 64, 1017, 16, 6));
    }

    @Override
    public String columnType(Field field) {
        Type type = field.type();
        if (type instanceof DecimalType decimal) {
            return decimal("DECIMAL", decimal);
        }
        if (type instanceof TimeType time) {
            // TIMESTAMP ends in 2038 and follows the session's zone.
            return (time.kind() == TimeType.Kind.TIME ? "TIME(" : "DATETIME(") + time.digits() + ")";
        }
        if (type.isNested()) {
            return "JSON";
        }
        int length = inlineLength(field);
        return switch (type instanceof Scalar scalar ? scalar : Scalar.TEXT) {
            case BOOLEAN -> "BOOLEAN";
            case INT8 -> "TINYINT";
            case INT16 -> "SMALLINT";
            case INT32 -> "INT";
            case INT64, DURATION -> "BIGINT";
            case FLOAT32 -> "FLOAT";
            case FLOAT64 -> "DOUBLE";
            case DATE -> "DATE";
            case JSON -> "JSON";
            case BINARY -> length == Limits.NONE ? "LONGBLOB" : "VARBINARY(" + length + ")";
            case TEXT, CHAR, URI, UUID, OFFSET_DATE_TIME, YEAR_MONTH ->
                length == Limits.NONE ? "LONGTEXT" : "VARCHAR(" + length + ")";
        };
    }

    /** Returns the length of a VARCHAR or VARBINARY column, or none for a long one, which cannot be indexed. */
    private static int inlineLength(Field field) {
        int longest = field.type().isNested() || field.type() == Scalar.JSON ? Limits.NONE : Columns.maxLength(field);
        if (Columns.isIndexed(field)) {
            return longest == Limits.NONE ? INDEXED_LENGTH : longest;
        }
        return longest <= LONGEST_VARCHAR ? longest : Limits.NONE;
    }

    @Override
    public String quote(String name) {
        return SqlText.enclose(name, "`");
    }

    @Override
    public String text(String text) {
        // What a backslash means depends on sql_mode. After _utf8mb4, MariaDB would store the bytes as unescaped SQL.
        return text.chars().anyMatch(c -> c == '\\' || c < ' ')
                ? "CONVERT(X'" + SqlText.hex(text.getBytes(UTF_8)) + "' USING utf8mb4)"
                : super.text(text);
    }

    @Override
    protected Optional<String> nameFault(String name) {
        if (name.chars().anyMatch(c -> Character.isSurrogate((char) c))) {
            return Optional.of("has a character beyond U+FFFF, which mysql does not allow");
        }
        return Optional.of("ends with a space, which mysql does not allow").filter(fault -> name.matches("(?s).*\\s"));
    }

    @Override
    protected List<Problem> ownProblems(TableSchema table) {
        List<Problem> problems = new ArrayList<>();
        long keyBytes = 0;
        long rowBytes = 0;
        long pageBytes = 0;
        for (Field field : table.rowType().fields()) {
            if (field.type() instanceof DecimalType decimal && decimal.scale() > LARGEST_SCALE) {
                problems.add(new Problem(
                        field.name(),
                        "mysql keeps " + LARGEST_SCALE + " decimal places, not " + decimal.scale(),
                        "declare a smaller scale in @Decimal"));
            }
            long bytes = bytes(field);
            boolean varying =
                    field.type().layout() == Layout.BYTES || field.type().isNested();
            boolean outside = varying && inlineLength(field) == Limits.NONE;
            keyBytes += field.has(Trait.Key.class) ? bytes : 0;
            rowBytes += outside ? 12 : bytes + (varying ? 2 : 0);
            pageBytes += outside || bytes > 255 ? 21 : bytes + (varying ? 1 : 0);
            if (field.has(Trait.Unique.class) && bytes > INDEX_BYTES) {
                problems.add(tooWide(field.name(), "the unique column", bytes, INDEX_BYTES));
            }
        }
        if (keyBytes > INDEX_BYTES) {
            problems.add(tooWide("", "the key", keyBytes, INDEX_BYTES));
        }
        if (rowBytes > ROW_BYTES) {
            problems.add(tooWide("", "a row", rowBytes, ROW_BYTES));
        } else if (pageBytes > PAGE_ROW_BYTES) {
            problems.add(new Problem(
                    "",
                    "a row may need " + pageBytes + " bytes of its page, and mysql allows " + PAGE_ROW_BYTES,
                    "split the table, or group fields in a nested record"));
        }
        return problems;
    }

    private static Problem tooWide(String path, String what, long bytes, int limit) {
        return new Problem(
                path,
                what + " may need " + bytes + " bytes, at four for a character, and mysql allows " + limit,
                "declare shorter text with @Length");
    }

    private static long bytes(Field field) {
        Type type = field.type();
        if (type instanceof DecimalType decimal) {
            return decimal.precision() / 2 + 1L;
        }
        if (type.layout() == Layout.BYTES || type.isNested()) {
            return (type == Scalar.BINARY ? 1L : 4L) * inlineLength(field);
        }
        return switch (type instanceof Scalar scalar ? scalar : Scalar.INT64) {
            case BOOLEAN, INT8 -> 1;
            case INT16 -> 2;
            case DATE -> 3;
            case INT32, FLOAT32 -> 4;
            default -> 8;
        };
    }

    @Override
    protected String literal(Field field, Object value) {
        // The long types take a default only as an expression.
        String literal = super.literal(field, value);
        return columnType(field).matches("LONG.*|JSON") || literal.startsWith("CONVERT")
                ? "(" + literal + ")"
                : literal;
    }

    @Override
    protected Optional<String> length(Field field) {
        return field.type() instanceof ListType || field.type() instanceof MapType
                ? Optional.of("JSON_LENGTH(" + column(field) + ")")
                : super.length(field);
    }

    @Override
    protected Optional<String> matches(String column, String regex) {
        return Optional.of(regex)
                .filter(PortableRegex::isPortable)
                .map(portable -> column + " REGEXP " + text(PortableRegex.anchored(portable)));
    }

    @Override
    protected Optional<String> commentOn(String table, Field field, @Nullable String comment) {
        return Optional.empty();
    }

    @Override
    Optional<String> comment(Field field) {
        return SqlText.comment(field, 1024);
    }

    @Override
    public String definition(Field field) {
        // A comment must be a plain literal. Doubled backslashes keep it one in every sql_mode.
        return super.definition(field)
                + comment(field)
                        .map(text -> " COMMENT " + SqlText.enclose(text.replace("\\", "\\\\"), "'"))
                        .orElse("");
    }

    @Override
    String notFinite(Field field, double value) {
        throw new Misfit(value, "is not a number that mysql can hold");
    }

    @Override
    String utcSuffix() {
        return "";
    }

    /** Each server has its own name for the collation that tells "a" from "A" and from "a ", and skips the other's. */
    @Override
    String tableOptions() {
        return " ENGINE=InnoDB DEFAULT CHARSET=utf8mb4"
                + " /*!80017 COLLATE=utf8mb4_0900_bin */ /*M! COLLATE=utf8mb4_nopad_bin */";
    }

    @Override
    Migration migration(SchemaDiff diff) {
        return new MySqlMigration(this, diff);
    }
}
