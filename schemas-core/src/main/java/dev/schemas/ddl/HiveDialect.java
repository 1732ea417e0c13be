package dev.schemas.ddl;

import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TableSchema;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import java.net.URI;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Hive 3 or later: an external table over the Parquet files that this library writes. Such a table enforces nothing, so
 * its constraints are disabled, its text has no length (VARCHAR cuts silently) and its columns have no defaults.
 */
public final class HiveDialect implements Dialect {
    private static final Limits LIMITS = new Limits(Limits.NONE, 128, Limits.NONE, Limits.NONE, 9);
    private static final int LONGEST_COMMENT = 256;
    private static final Pattern TABLE_NAME = Pattern.compile("\\w+");
    private static final Pattern STRUCT_FIELD_NAME = Pattern.compile("[\\p{L}\\p{Nd}_]+");
    private static final Pattern NOT_IN_COLUMN_NAME = Pattern.compile("[.:,\\p{Cc}]|\\$\\{");

    /** Hive's reader prints the columns as a Parquet schema and parses it again, and these end a name there. */
    private static final Pattern ENDS_NAME = Pattern.compile("[ ;{}()=]");

    HiveDialect() {}

    @Override
    public String name() {
        return "hive";
    }

    /** Quotes a name, in the lower case in which Hive keeps it. */
    public String quote(String name) {
        return SqlText.enclose(name.toLowerCase(Locale.ROOT), "`");
    }

    /** Returns a literal for exactly this text, which neither variable substitution nor a script runner changes. */
    public String text(String text) {
        StringBuilder literal = new StringBuilder("'");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '\\' || c == '\'') {
                literal.append('\\').append(c);
            } else if (c < ' ' || c == ';' || text.startsWith("${", i)) {
                literal.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                literal.append(c);
            }
        }
        return literal.append('\'').toString();
    }

    /** Returns the Hive type that reads values of this type from our Parquet files. */
    public String columnType(Type type) {
        if (type instanceof DecimalType decimal) {
            return SqlDialect.decimal("DECIMAL", decimal);
        }
        if (type instanceof TimeType time) {
            return time.kind() == TimeType.Kind.TIME ? "STRING" : "TIMESTAMP";
        }
        if (type instanceof ListType list) {
            return "ARRAY<" + columnType(list.element()) + ">";
        }
        if (type instanceof MapType map) {
            return "MAP<" + columnType(map.key()) + ", " + columnType(map.value()) + ">";
        }
        if (type instanceof RowType row) {
            return row.fields().stream()
                    .map(field -> quote(field.column()) + ": " + columnType(field.type()))
                    .collect(Collectors.joining(", ", "STRUCT<", ">"));
        }
        return switch (type instanceof Scalar scalar ? scalar : Scalar.TEXT) {
            case BOOLEAN -> "BOOLEAN";
            case INT8 -> "TINYINT";
            case INT16 -> "SMALLINT";
            case INT32 -> "INT";
            case INT64, DURATION -> "BIGINT";
            case FLOAT32 -> "FLOAT";
            case FLOAT64 -> "DOUBLE";
            case BINARY -> "BINARY";
            case DATE -> "DATE";
            case TEXT, CHAR, UUID, URI, OFFSET_DATE_TIME, YEAR_MONTH, JSON -> "STRING";
        };
    }

    @Override
    public List<Problem> problems(TableSchema table) {
        Problems problems = new Problems(name(), LIMITS);
        problems.checkNames(
                table,
                name -> Optional.of("has a dot, colon, comma, control character or ${, which hive does not allow")
                        .filter(fault -> NOT_IN_COLUMN_NAME.matcher(name).find()));
        if (!TableName.parse(table.name(), name -> name).parts().stream().allMatch(TABLE_NAME.asMatchPredicate())) {
            problems.add("", "a table's name in hive has only ASCII letters, digits and _", Problems.RENAME_TABLE);
        }
        problems.checkKeys(table.rowType().map(field -> field.without(Trait.Unique.class)));
        for (Field field : table.rowType().fields()) {
            Columns.forEachType(field.name(), field.type(), (path, type) -> checkNested(path, type, problems));
            if (field.has(Trait.Partition.class)) {
                checkPartition(field, problems);
            }
            if (ENDS_NAME.matcher(field.column()).find()) {
                problems.add(
                        field.name(),
                        "hive cannot read a column with a space or any of ;{}()= in its name",
                        Problems.RENAME_COLUMN);
            }
        }
        if (table.rowType().size() > 0 && stored(table).isEmpty()) {
            problems.add("", "every field is a partition, and hive needs one that is not", "remove one @Partition");
        }
        return problems.list();
    }

    private static void checkNested(String path, Type type, Problems problems) {
        if (type instanceof MapType map && map.key().isNested()) {
            problems.add(path, "a map's key in hive cannot be of type " + map.key(), "use a list of records");
        } else if (type instanceof RowType row && row.size() == 0) {
            problems.add(path, "hive has no struct without fields", "give the record a component");
        } else if (type instanceof RowType row) {
            problems.checkFieldNames(
                    path,
                    row,
                    name -> Optional.of("has more than letters, digits and _, which hive does not allow in a struct")
                            .filter(fault -> !STRUCT_FIELD_NAME.matcher(name).matches()));
        }
    }

    private static void checkPartition(Field field, Problems problems) {
        Type type = field.type();
        if (type.isNested()
                || type.isFloating()
                || type instanceof TimeType
                || type == Scalar.BINARY
                || type == Scalar.JSON) {
            problems.add(
                    field.name(),
                    "a partition in hive cannot be of type " + type,
                    "partition by text, an enum, an integer, a boolean or a LocalDate");
        }
    }

    @Override
    public List<String> create(TableSchema table) {
        return List.of(create(table, true, "STORED AS PARQUET"));
    }

    /** Returns the statement that creates an external or a managed table, with {@code storage} as its last clauses. */
    public String create(TableSchema table, boolean external, String storage) {
        requireHolds(table);
        List<String> lines = new ArrayList<>();
        stored(table).forEach(field -> lines.add(definition(field, field.isRequired() ? " NOT NULL DISABLE" : "")));
        List<Field> keys = table.rowType().having(Trait.Key.class);
        if (!keys.isEmpty() && stored(table).containsAll(keys)) {
            lines.add(keys.stream()
                    .map(field -> quote(field.column()))
                    .collect(Collectors.joining(", ", "PRIMARY KEY (", ") DISABLE NOVALIDATE")));
        }
        List<String> partitions = table.rowType().having(Trait.Partition.class).stream()
                .map(field -> definition(field, ""))
                .toList();
        return (external ? "CREATE EXTERNAL TABLE " : "CREATE TABLE ") + table(table) + " " + SqlText.block(lines)
                + (partitions.isEmpty() ? "" : "\nPARTITIONED BY " + SqlText.block(partitions))
                + "\n" + storage;
    }

    /** Its {@linkplain #migrationProblems problems} lead the first statement, as comments. */
    @Override
    public List<String> alter(SchemaDiff diff) {
        requireHolds(diff.after());
        return new HiveMigration(this, diff).write();
    }

    @Override
    public List<Problem> migrationProblems(SchemaDiff diff) {
        return new HiveMigration(this, diff).problems();
    }

    String table(TableSchema table) {
        return TableName.parse(table.name(), name -> name).render(this::quote);
    }

    String definition(Field field, String constraint) {
        return quote(field.column()) + " " + columnType(field.type()) + constraint
                + SqlText.comment(field, LONGEST_COMMENT)
                        .map(comment -> " COMMENT " + text(comment))
                        .orElse("");
    }

    static List<Field> stored(TableSchema table) {
        return table.rowType().fields().stream()
                .filter(field -> !field.has(Trait.Partition.class))
                .toList();
    }

    @Override
    public String toString() {
        return name();
    }
}
