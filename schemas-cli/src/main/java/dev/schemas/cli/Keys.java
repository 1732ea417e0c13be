package dev.schemas.cli;

import dev.schemas.error.Messages;
import dev.schemas.type.RowType;
import java.util.Arrays;
import java.util.List;

/** Reads columns that are given by name or by index. */
final class Keys {
    private Keys() {}

    /** Returns the columns that a list of names or indexes means. A column's name wins over any other reading. */
    static String[] columns(String list, RowType rowType, String input) {
        List<String> columns = rowType.columns();
        return columns.contains(list)
                ? new String[] {list}
                : Arrays.stream(list.split(",", -1))
                        .map(key -> column(columns.contains(key) ? key : key.strip(), columns, input))
                        .toArray(String[]::new);
    }

    /** Returns the name that an index stands for, or else the key as it is. */
    static String nameOf(String key, List<String> columns) {
        return !columns.contains(key) && key.matches("\\d{1,9}") && Integer.parseInt(key) < columns.size()
                ? columns.get(Integer.parseInt(key))
                : key;
    }

    private static String column(String key, List<String> columns, String input) {
        String name = nameOf(key, columns);
        if (columns.contains(name)) {
            return name;
        }
        throw new UsageException("--key: " + input + " has no column " + Messages.quote(key)
                + Messages.suggestion(key, columns) + " Its columns, numbered from 0: " + Messages.list(columns));
    }
}
