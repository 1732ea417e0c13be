package dev.schemas.ddl;

import dev.schemas.ddl.Pairing.Pair;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Type;
import java.util.List;
import java.util.StringJoiner;

/** DuckDB cannot add or drop a constraint. Its structs have their fields in their type, so those are converted too. */
final class DuckDbMigration extends CopyingMigration {
    DuckDbMigration(SqlDialect dialect, SchemaDiff diff) {
        super(dialect, diff);
    }

    /** NOT NULL cannot be set in the transaction that filled the column. */
    @Override
    boolean altersInPlace() {
        boolean constrained = !Constraints.of(dialect, after).isEmpty();
        return (pairing.removed().isEmpty() || !constrained)
                && pairing.added().stream().allMatch(field -> asAdded(field).nullable())
                && pairing.kept().stream()
                        .noneMatch(pair -> retypes(pair)
                                || (pair.before().nullable()
                                        && !asModified(pair).nullable()));
    }

    @Override
    String convert(String value, Pair pair) {
        return dialect.columnType(pair.before()).equals("JSON") ? value : convert(value, pair, 0);
    }

    private String convert(String value, Pair pair, int depth) {
        Type from = pair.before().type();
        Type to = pair.after().type();
        String item = "item" + depth;
        if (from.equals(to)) {
            return value;
        }
        if (from instanceof ListType list && to instanceof ListType other) {
            return "list_transform(" + value + ", lambda " + item + ": "
                    + convert(item, pair(list.element(), other.element()), depth + 1) + ")";
        }
        if (from instanceof MapType map && to instanceof MapType other) {
            return "map_from_entries(list_transform(map_entries(" + value + "), lambda " + item + ": struct_pack(k := "
                    + convert(item + "['key']", pair(map.key(), other.key()), depth + 1) + ", v := "
                    + convert(item + "['value']", pair(map.value(), other.value()), depth + 1) + ")))";
        }
        if (from instanceof RowType row && to instanceof RowType other) {
            return convertStruct(value, Pairing.of(row, other), depth);
        }
        return mayRound(pair)
                ? "CASE WHEN NOT (" + survives(value, pair) + ") THEN error("
                        + dialect.text("a value would be rounded to " + to) + ") ELSE " + value + " END"
                : value;
    }

    private String convertStruct(String value, Pairing fields, int depth) {
        StringJoiner members = new StringJoiner(", ");
        for (Pair pair : fields.kept()) {
            String member = "struct_extract(" + value + ", "
                    + dialect.text(pair.before().column()) + ")";
            members.add(dialect.column(pair.after()) + " := " + convert(member, pair, depth));
        }
        for (Field field : fields.added()) {
            members.add(dialect.column(field) + " := CAST("
                    + dialect.defaultLiteral(field).orElse("NULL") + " AS " + dialect.columnType(field) + ")");
        }
        return "CASE WHEN " + value + " IS NOT NULL THEN struct_pack(" + members + ") END";
    }

    private static Pair pair(Type before, Type after) {
        return new Pair(Field.optional("item", before), Field.optional("item", after));
    }

    @Override
    void fill(String columns, String values) {
        statements.add("INSERT INTO " + table + " (" + columns + ") SELECT " + values + " FROM " + COPY
                + " WHERE CASE WHEN " + strangeColumns()
                + " = 0 THEN TRUE ELSE error('a column outside the schema would be lost') END");
        statements.add(
                "DELETE FROM " + EXTRAS
                        + " WHERE CASE WHEN extras = 0 THEN TRUE ELSE error('an index would be lost; drop it first, and create it again afterwards') END");
    }

    /** A name of two parts may start with a schema or with a database. */
    @Override
    String extras(TableName name) {
        List<String> parts = name.parts().stream()
                .map(part -> "LOWER(" + dialect.text(part) + ")")
                .toList();
        String here = "LOWER(database_name) = LOWER(current_database()) AND LOWER(schema_name) = ";
        String place = switch (parts.size()) {
            case 1 -> here + "LOWER(current_schema())";
            case 2 -> "(" + here + parts.get(0) + " OR LOWER(database_name) = " + parts.get(0) + ")";
            default -> "LOWER(database_name) = " + parts.get(0) + " AND LOWER(schema_name) = " + parts.get(1);
        };
        return "duckdb_indexes() WHERE LOWER(table_name) = " + parts.get(parts.size() - 1) + " AND " + place;
    }
}
