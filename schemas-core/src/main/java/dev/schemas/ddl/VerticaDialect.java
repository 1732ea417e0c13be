package dev.schemas.ddl;

import dev.schemas.error.Misfit;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.Layout;
import dev.schemas.type.Scalar;
import dev.schemas.type.TableSchema;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * Vertica. Its text types count bytes, so a character is given four. Nested values are JSON text, since a table with
 * complex types can have no defaults, nor constraints on them.
 */
final class VerticaDialect extends SqlDialect {
    private static final int LONGEST_VARCHAR = 65_000;
    private static final int LONGEST_VALUE = 32_000_000;

    VerticaDialect() {
        super("vertica", new Limits(128, 128, 9800, Limits.NONE, 6));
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
        return switch (type instanceof Scalar scalar ? scalar : type.isNested() ? Scalar.JSON : Scalar.TEXT) {
            case BOOLEAN -> "BOOLEAN";
            case INT8, INT16, INT32, INT64, DURATION -> "INTEGER";
            case FLOAT32, FLOAT64 -> "FLOAT";
            case UUID -> "UUID";
            case DATE -> "DATE";
            case JSON -> "LONG VARCHAR";
            case BINARY -> sized("VARBINARY", field);
            case TEXT, CHAR, URI, OFFSET_DATE_TIME, YEAR_MONTH -> sized("VARCHAR", field);
        };
    }

    private static String sized(String keyword, Field field) {
        long bytes = bytes(field);
        return (bytes > LONGEST_VARCHAR ? "LONG " : "") + keyword + "(" + bytes + ")";
    }

    /** With no length, a VARCHAR would hold only 80 bytes. */
    private static long bytes(Field field) {
        int longest = Columns.maxLength(field);
        return longest == Limits.NONE
                ? LONGEST_VARCHAR
                : Math.max(1, (field.type() == Scalar.BINARY ? 1L : 4L) * longest);
    }

    @Override
    public String text(String text) {
        return text.contains("\\") ? "E" + super.text(text.replace("\\", "\\\\")) : super.text(text);
    }

    @Override
    protected List<Problem> ownProblems(TableSchema table) {
        List<Problem> problems = new ArrayList<>();
        for (Field field : table.rowType().fields()) {
            int limit = Columns.isIndexed(field) ? LONGEST_VARCHAR : LONGEST_VALUE;
            if (field.type().layout() == Layout.BYTES && bytes(field) > limit) {
                problems.add(new Problem(
                        field.name(),
                        "a value may need " + bytes(field) + " bytes, and vertica allows " + limit + " here",
                        "declare a smaller maximum in @Length"));
            }
            if (field.column().equalsIgnoreCase("epoch")) {
                problems.add(new Problem(
                        field.name(),
                        "the name \"epoch\" belongs to a system column of vertica",
                        Problems.RENAME_COLUMN));
            }
        }
        return problems;
    }

    @Override
    protected String literal(Field field, Object value) {
        if (value instanceof Long number && number == Long.MIN_VALUE) {
            throw new Misfit(value, "stands for null in vertica");
        }
        return value instanceof byte[] bytes
                ? "HEX_TO_BINARY('0x" + SqlText.hex(bytes) + "')"
                : super.literal(field, value);
    }

    @Override
    protected Optional<String> matches(String column, String regex) {
        return Optional.of(regex)
                .filter(PortableRegex::isPortable)
                .map(portable -> "REGEXP_LIKE(" + column + ", " + text(PortableRegex.anchored(portable)) + ")");
    }

    @Override
    Optional<String> comment(Field field) {
        return SqlText.comment(field, 2048);
    }

    /** Keys and unique columns are not enforced unless they say so. */
    @Override
    String constraintState() {
        return " ENABLED";
    }

    /** Vertica changes a type only where the stored bytes can stay as they are. */
    @Override
    public List<Problem> migrationProblems(SchemaDiff diff) {
        return Pairing.of(diff.before().rowType(), diff.after().rowType()).kept().stream()
                .filter(pair -> !storage(pair.before()).equals(storage(pair.after())))
                .map(pair -> new Problem(
                        pair.after().name(),
                        "vertica cannot change " + columnType(pair.before()) + " to " + columnType(pair.after()),
                        "add a new column, and copy the values to it"))
                .toList();
    }

    private String storage(Field field) {
        if (field.type() instanceof DecimalType decimal) {
            return "number of scale " + decimal.scale() + " in words: " + (decimal.precision() / 19 + 1);
        }
        String type = columnType(field);
        if (type.equals("INTEGER")) {
            return storage(field.withType(new DecimalType(18, 0)));
        }
        return field.type() instanceof TimeType ? type : type.replaceAll("LONG |\\(\\d+\\)", "");
    }
}
