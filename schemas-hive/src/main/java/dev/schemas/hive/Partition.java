package dev.schemas.hive;

import dev.schemas.annotation.Code;
import dev.schemas.bind.ColumnMatch;
import dev.schemas.error.Messages;
import dev.schemas.error.Misfit;
import dev.schemas.error.ValidationException;
import dev.schemas.file.internal.PartitionNames;
import dev.schemas.text.TextParser;
import dev.schemas.text.TextPrinter;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One partition or, with fewer values than the table has keys, all that have those values.
 *
 * @param name its folders' names, parted by slashes
 */
record Partition(String name) {
    /** Takes the name of a folder below the table's. */
    static Partition inFolder(String folder) {
        return new Partition(folder.replaceFirst("/\\z", ""));
    }

    static Partition of(String label, List<Field> keys, Map<String, ? extends @Nullable Object> values) {
        List<String> given = List.copyOf(values.keySet());
        ColumnMatch match = ColumnMatch.of(label, given, new RowType(keys));
        if (!match.unmatchedColumns().isEmpty()) {
            throw new ValidationException(label + ": no partition key "
                    + Messages.quote(match.unmatchedColumns().get(0)) + "; the keys are: "
                    + Messages.list(new RowType(keys).columns()));
        }
        StringJoiner name = new StringJoiner("/");
        for (int i = 0; i < keys.size(); i++) {
            if (match.columnOf(i) >= 0) {
                Object value = values.get(given.get(match.columnOf(i)));
                name.add(folder(label, keys.get(i), value instanceof Enum<?> constant ? symbolOf(constant) : value));
            }
        }
        return new Partition(name.toString());
    }

    private static String symbolOf(Enum<?> constant) {
        try {
            Code code = constant.getDeclaringClass().getField(constant.name()).getAnnotation(Code.class);
            return code == null ? constant.name() : code.value();
        } catch (NoSuchFieldException e) {
            throw new AssertionError(e);
        }
    }

    private static String folder(String label, Field key, @Nullable Object value) {
        try {
            String text =
                    value == null ? null : TextPrinter.show(key.type(), TextParser.literal(key, value.toString()), 0);
            return PartitionNames.folder(key, text);
        } catch (Misfit misfit) {
            throw new ValidationException(
                    label + ": partition key " + Messages.quote(key.column()) + ": " + misfit.describe());
        }
    }

    Map<String, @Nullable String> values() {
        Map<String, @Nullable String> values = new LinkedHashMap<>();
        folders().forEach(folder -> values.put(PartitionNames.key(folder), PartitionNames.value(folder)));
        return values;
    }

    boolean hasNull() {
        return values().containsValue(null);
    }

    /** Tells whether the folders name exactly these keys. */
    boolean isOf(List<Field> keys) {
        List<String> folders = folders();
        return folders.size() == keys.size()
                && IntStream.range(0, keys.size())
                        .allMatch(i -> PartitionNames.isPartition(folders.get(i))
                                && PartitionNames.key(folders.get(i))
                                        .equalsIgnoreCase(keys.get(i).column()));
    }

    /** Returns the one spelling of all that mean this partition. */
    Partition plain(List<Field> keys) {
        List<String> folders = folders();
        return new Partition(IntStream.range(0, keys.size())
                .mapToObj(i -> PartitionNames.canonical(keys.get(i), folders.get(i)))
                .collect(Collectors.joining("/")));
    }

    /** Both must be plain. */
    boolean covers(Partition other) {
        return other.folders().containsAll(folders());
    }

    /** Returns the clause that names it, after a space; or nothing, for a table with no partitions. */
    String sql() {
        StringJoiner clause = new StringJoiner(", ", " PARTITION (", ")").setEmptyValue("");
        values().forEach((key, value) -> clause.add(Metastore.DIALECT.quote(key) + " = "
                + Metastore.DIALECT.text(value == null ? PartitionNames.NULL : value)));
        return clause.toString();
    }

    private List<String> folders() {
        return name.isEmpty() ? List.of() : List.of(name.split("/"));
    }
}
