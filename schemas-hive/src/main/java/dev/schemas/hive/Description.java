package dev.schemas.hive;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What DESCRIBE FORMATTED says of a table or a partition.
 *
 * @param columns the name and type of each column in the files
 * @param facts such as {@code Location:}
 * @param properties those of the table and of its SerDe, in Java's escapes
 */
record Description(List<String> columns, Map<String, String> facts, Map<String, String> properties) {
    private static final int PADDED_WIDTH = 20;
    private static final Pattern CHANGES_READING = Pattern.compile(
            "serialization\\..*|.*\\.delim|skip\\..*|textinputformat\\..*|timestamp\\.formats|parquet\\.column\\..*|hive\\.serialization\\..*");

    static Description parse(List<List<@Nullable String>> rows) {
        List<String> columns = new ArrayList<>();
        Map<String, String> facts = new HashMap<>();
        Map<String, String> properties = new HashMap<>();
        boolean inColumns = true;
        boolean inDetails = false;
        for (List<@Nullable String> row : rows) {
            String first = Objects.requireNonNullElse(row.get(0), "").strip();
            String second = row.get(1);
            String third = row.get(2);
            if (second == null) {
                inColumns &= columns.isEmpty();
                inDetails |= first.startsWith("# Detailed");
            } else if (inColumns) {
                columns.add(first + " " + second.strip());
            } else if (inDetails && first.isEmpty() && third != null) {
                properties.put(second.strip(), unpadded(third));
            } else if (inDetails) {
                facts.putIfAbsent(first, unpadded(second));
            }
        }
        return new Description(columns, facts, properties);
    }

    private static String unpadded(String value) {
        return value.length() > PADDED_WIDTH ? value : value.stripTrailing();
    }

    /** Returns a column's type as Hive spells it. */
    String typeOf(String column) {
        return columns.stream()
                .filter(line -> line.startsWith(column + " "))
                .findFirst()
                .orElseThrow()
                .substring(column.length() + 1);
    }

    String location() {
        return fact("Location:");
    }

    boolean isParquet() {
        return fact("SerDe Library:").endsWith(".ParquetHiveSerDe")
                && fact("InputFormat:").endsWith(".MapredParquetInputFormat");
    }

    boolean isText() {
        return fact("SerDe Library:").endsWith(".LazySimpleSerDe")
                && fact("InputFormat:").endsWith(".TextInputFormat");
    }

    boolean isBucketed() {
        return !fact("Bucket Columns:").equals("[]");
    }

    /** Returns the properties that bear on how files are read. */
    Map<String, String> reading() {
        Map<String, String> reading = new TreeMap<>(properties);
        reading.keySet().removeIf(CHANGES_READING.asMatchPredicate().negate());
        return reading;
    }

    /** Refuses a table whose rows are not just those of its files. */
    void requirePlain() throws OutOfReach {
        if (!fact("Table Type:").equals("EXTERNAL_TABLE") || properties.containsKey("storage_handler")) {
            throw new OutOfReach(
                    "only Hive may use the files of a view, a transactional table or one with a storage handler");
        }
        if (facts.containsKey("Skewed Columns:")) {
            throw new OutOfReach("it is skewed");
        }
    }

    /** Tells whether a partition is stored as its table is now. An ALTER without CASCADE leaves it behind. */
    boolean isLike(Description table) {
        return columns.equals(table.columns)
                && isParquet() == table.isParquet()
                && isText() == table.isText()
                && table.reading().entrySet().containsAll(reading().entrySet());
    }

    private String fact(String name) {
        return facts.getOrDefault(name, "");
    }
}
