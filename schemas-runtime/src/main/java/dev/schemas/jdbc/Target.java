package dev.schemas.jdbc;

import java.util.List;

/**
 * The table that a load goes to.
 *
 * @param table its name, in SQL
 * @param bareName its name as the database has it, with no schema
 * @param columns one for each field
 * @param keys the columns by which to upsert, or none
 */
record Target(String table, String bareName, List<ColumnWriter> columns, List<String> keys, boolean isBulk) {
    boolean isUpsert() {
        return !keys.isEmpty();
    }

    List<String> names() {
        return columns.stream().map(writer -> writer.column().name()).toList();
    }

    /** Returns the names of the columns that are not keys. */
    List<String> valueNames() {
        return names().stream().filter(name -> !keys.contains(name)).toList();
    }
}
