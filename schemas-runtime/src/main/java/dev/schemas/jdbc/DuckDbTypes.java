package dev.schemas.jdbc;

import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Reads DuckDB's names of types, such as {@code STRUCT(a INTEGER, "b c" DECIMAL(5,2)[])}. An unknown one is text. */
final class DuckDbTypes {
    private static final Pattern TOKEN = Pattern.compile("\"(?:[^\"]|\"\")*+\"|'(?:[^']|'')*+'|[^\\s()\\[\\],]+|\\S");

    private final Deque<String> tokens = new ArrayDeque<>();

    private DuckDbTypes(String name) {
        TOKEN.matcher(name).results().forEach(token -> tokens.add(token.group()));
    }

    static Type parse(String name) {
        return new DuckDbTypes(name).type();
    }

    private Type type() {
        StringJoiner words = new StringJoiner(" ");
        while (!tokens.isEmpty() && !"()[,".contains(tokens.getFirst())) {
            words.add(tokens.removeFirst());
        }
        Type type = take("(") ? withArguments(words.toString()) : plain(words.toString());
        while (take("[")) {
            while (!take("]")) {
                tokens.removeFirst();
            }
            type = new ListType(type, true);
        }
        return type;
    }

    private Type withArguments(String name) {
        Type type = Scalar.TEXT;
        if (name.equals("STRUCT")) {
            List<Field> fields = new ArrayList<>();
            do {
                String field = tokens.removeFirst();
                boolean quoted = field.startsWith("\"");
                fields.add(Field.optional(
                        quoted ? field.substring(1, field.length() - 1).replace("\"\"", "\"") : field, type()));
            } while (take(","));
            type = new RowType(fields);
        } else if (name.equals("MAP")) {
            Type key = type();
            take(",");
            type = new MapType(key, type(), true);
        } else if (name.equals("DECIMAL")) {
            int precision = Integer.parseInt(tokens.removeFirst());
            type = new DecimalType(precision, take(",") ? Integer.parseInt(tokens.removeFirst()) : 0);
        }
        for (int open = 1; open > 0 && !tokens.isEmpty(); ) {
            String token = tokens.removeFirst();
            open += token.equals("(") ? 1 : token.equals(")") ? -1 : 0;
        }
        return type;
    }

    private static Type plain(String name) {
        return switch (name) {
            case "BOOLEAN" -> Scalar.BOOLEAN;
            case "TINYINT" -> Scalar.INT8;
            case "SMALLINT", "UTINYINT" -> Scalar.INT16;
            case "INTEGER", "USMALLINT" -> Scalar.INT32;
            case "BIGINT", "UINTEGER" -> Scalar.INT64;
            case "UBIGINT" -> new DecimalType(20, 0);
            case "HUGEINT", "UHUGEINT" -> new DecimalType(38, 0);
            case "FLOAT" -> Scalar.FLOAT32;
            case "DOUBLE" -> Scalar.FLOAT64;
            case "BLOB" -> Scalar.BINARY;
            case "UUID" -> Scalar.UUID;
            case "JSON" -> Scalar.JSON;
            case "DATE" -> Scalar.DATE;
            case "TIME" -> TimeType.TIME;
            case "TIMESTAMP" -> TimeType.DATE_TIME;
            case "TIMESTAMP_S" -> TimeType.DATE_TIME.withDigits(0);
            case "TIMESTAMP_MS" -> TimeType.DATE_TIME.withDigits(3);
            case "TIMESTAMP_NS" -> TimeType.DATE_TIME.withDigits(9);
            case "TIMESTAMP WITH TIME ZONE" -> TimeType.INSTANT;
            default -> Scalar.TEXT;
        };
    }

    private boolean take(String token) {
        boolean next = token.equals(tokens.peekFirst());
        if (next) {
            tokens.removeFirst();
        }
        return next;
    }
}
