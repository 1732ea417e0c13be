package dev.schemas.jdbc;

import dev.schemas.bind.ColumnMatch;
import dev.schemas.error.Misfit;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Hive's types, and its text for nested values. */
final class HiveTypes {
    private static final Pattern SIZED = Pattern.compile("(\\w+)\\((\\d+)(?:,\\s*(\\d+))?\\)");
    private static final Pattern NESTED = Pattern.compile("(?s)(array|map|struct)<(.+)>");
    private static final Pattern LENGTH = Pattern.compile("char\\((\\d+)\\)");

    private HiveTypes() {}

    /** Hive cuts text to its length as it reads, so a column has the shortest of all lengths inside it. */
    static SqlColumn column(String name, String typeName) {
        SqlColumn unknown = SqlColumn.unknown(name, typeName, Types.OTHER);
        int length = LENGTH.matcher(typeName)
                .results()
                .mapToInt(found -> Integer.parseInt(found.group(1)))
                .min()
                .orElse(0);
        try {
            return unknown.as(parse(typeName)).withLength(length);
        } catch (Misfit noMatch) {
            return unknown;
        }
    }

    private static Type parse(String name) {
        Matcher nested = NESTED.matcher(name);
        if (nested.matches()) {
            List<String> parts = split(nested.group(2));
            return switch (nested.group(1)) {
                case "array" -> new ListType(parse(parts.get(0)), true);
                case "map" -> new MapType(parse(parts.get(0)), parse(parts.get(1)), true);
                default ->
                    new RowType(parts.stream()
                            .map(part -> part.split(":", 2))
                            .map(member -> Field.optional(member[0], parse(member[1])))
                            .toList());
            };
        }
        Matcher sized = SIZED.matcher(name);
        if (sized.matches()) {
            return sized.group(1).equals("decimal")
                    ? new DecimalType(
                            Integer.parseInt(sized.group(2)),
                            sized.group(3) == null ? 0 : Integer.parseInt(sized.group(3)))
                    : parse(sized.group(1));
        }
        return switch (name) {
            case "boolean" -> Scalar.BOOLEAN;
            case "tinyint" -> Scalar.INT8;
            case "smallint" -> Scalar.INT16;
            case "int" -> Scalar.INT32;
            case "bigint" -> Scalar.INT64;
            case "float" -> Scalar.FLOAT32;
            case "double" -> Scalar.FLOAT64;
            case "string", "varchar", "char" -> Scalar.TEXT;
            case "binary" -> Scalar.BINARY;
            case "date" -> Scalar.DATE;
            case "timestamp" -> TimeType.DATE_TIME;
            default -> throw new Misfit(name, "has no match");
        };
    }

    private static List<String> split(String list) {
        List<String> parts = new ArrayList<>();
        int depth = 0;
        int start = 0;
        for (int at = 0; at < list.length(); at++) {
            char c = list.charAt(at);
            depth += c == '<' || c == '(' ? 1 : c == '>' || c == ')' ? -1 : 0;
            if (c == ',' && depth == 0) {
                parts.add(list.substring(start, at));
                start = at + 1;
            }
        }
        parts.add(list.substring(start));
        return parts;
    }

    /** Returns a column's type with each timestamp as the field has it, since Hive's takes any digits, and UTC's clock. */
    static Type withTimesOf(Type field, Type column) {
        if (field instanceof ListType list && column instanceof ListType other) {
            return new ListType(withTimesOf(list.element(), other.element()), true);
        }
        if (field instanceof MapType map && column instanceof MapType other) {
            return new MapType(withTimesOf(map.key(), other.key()), withTimesOf(map.value(), other.value()), true);
        }
        if (field instanceof RowType row && column instanceof RowType other) {
            ColumnMatch match = ColumnMatch.of("a struct column", other.columns(), row);
            List<Field> members = new ArrayList<>(other.fields());
            for (int i = 0; i < row.size(); i++) {
                int at = match.columnOf(i);
                if (at >= 0) {
                    members.set(
                            at,
                            members.get(at)
                                    .withType(withTimesOf(
                                            row.field(i).type(), members.get(at).type())));
                }
            }
            return new RowType(members);
        }
        return column instanceof TimeType && field instanceof TimeType time && time.kind() != TimeType.Kind.TIME
                ? field
                : column;
    }

    /** Makes JSON of a nested value, in which Hive leaves the numbers and booleans that are keys bare. */
    static String withQuotedKeys(String text) {
        StringBuilder json = new StringBuilder(text.length() + 16);
        boolean quoted = false;
        int token = 0;
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (quoted && c == '\\' && at + 1 < text.length()) {
                json.append(c);
                c = text.charAt(++at);
            } else if (c == '"') {
                quoted = !quoted;
                token = -1;
            } else if (!quoted && c == ':' && token >= 0) {
                json.insert(token, '"').append('"');
            } else if (!quoted && (c == '{' || c == ',')) {
                token = json.length() + 1;
            }
            json.append(c);
        }
        return json.toString();
    }
}
