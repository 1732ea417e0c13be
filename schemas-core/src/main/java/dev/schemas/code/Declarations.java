package dev.schemas.code;

import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.type.EnumType;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.Names;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TableSchema;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/** Spells the records and enums of one source file. */
final class Declarations {
    private static final String INDENT = "    ";

    private final String top;
    private final Imports imports;
    private final Identifiers typeNames = new Identifiers();
    private final Map<Type, String> declared = new HashMap<>();
    private final List<String> members = new ArrayList<>();

    Declarations(String top) {
        this.top = typeNames.type(top);
        this.imports = new Imports(top);
    }

    List<String> imports() {
        return imports.all();
    }

    String top(TableSchema table) {
        List<Field> fields = table.rowType().fields();
        if (fields.isEmpty()) {
            throw new ValidationException(table.name() + ": there are no columns, and a record needs one");
        }
        int most = RecordSource.MAX_COMPONENTS;
        String tableName =
                Names.snakeCase(top).equals(table.name()) ? "" : "table = " + SourceText.literal(table.name());
        String header = record(top, tableName, fields.subList(0, Math.min(most, fields.size())));
        List<String> parts = new ArrayList<>();
        for (int from = most; from < fields.size(); from += most) {
            String name = typeNames.type(top + "Part" + (parts.size() + 2));
            parts.add(name);
            members.add(record(name, "", fields.subList(from, Math.min(from + most, fields.size()))) + " {}");
        }
        String warning = parts.isEmpty()
                ? ""
                : "// A record may have " + most + " components, so " + top + " reads only the first of the "
                        + fields.size() + " columns.\n// The others are in " + String.join(", ", parts) + ".\n";
        String body = members.stream()
                .map(member -> "\n" + member.indent(INDENT.length()))
                .collect(Collectors.joining());
        return warning + header + (members.isEmpty() ? " {}\n" : " {\n" + body + "}\n");
    }

    private String record(String name, String table, List<Field> fields) {
        // A long or a double counts twice toward the limit, and its box once.
        long wide = fields.stream()
                .filter(field -> !field.nullable() && (field.type() == Scalar.INT64 || field.type() == Scalar.FLOAT64))
                .count();
        boolean boxed = fields.size() + wide > RecordSource.MAX_COMPONENTS;
        Identifiers names = new Identifiers();
        Set<String> columns = new HashSet<>();
        List<String> components = new ArrayList<>();
        StringBuilder javadoc = new StringBuilder();
        for (Field field : fields) {
            if (!columns.add(field.column().isBlank() ? "_" : field.column())) {
                throw new ValidationException(
                        "two columns are named " + Messages.quote(field.column()) + "; rename one");
            }
            String component = names.component(field.name(), components.size() + 1);
            List<String> words = new ArrayList<>(Annotations.of(field, component, imports));
            boolean primitive =
                    !boxed && !field.nullable() && field.type() instanceof Scalar scalar && isPrimitive(scalar);
            words.add(primitive ? field.type().toString() : typeOf(field.type(), field.nullable(), field));
            words.add(component);
            components.add(INDENT + INDENT + String.join(" ", words));
            field.trait(Trait.Comment.class)
                    .ifPresent(comment -> javadoc.append(" * @param " + component + " "
                            + SourceText.javadoc(comment.text()).replaceAll("\\s+", " ") + "\n"));
        }
        return (javadoc.isEmpty() ? "" : "/**\n" + javadoc + " */\n") + imports.annotation("Schema", table)
                + "\npublic record " + name + "(\n" + String.join(",\n", components) + ")";
    }

    private String typeOf(Type type, boolean nullable, Field field) {
        if (nullable) {
            return imports.name("java.util.Optional") + "<" + typeOf(type, false, field) + ">";
        }
        if (type instanceof ListType list) {
            return imports.name("java.util.List") + "<" + typeOf(list.element(), list.elementNullable(), field) + ">";
        }
        if (type instanceof MapType map) {
            if (map.key().isNested() || map.key() == Scalar.BINARY || map.key() == Scalar.JSON) {
                throw Annotations.refusal(field, "it is a map whose keys are " + map.key());
            }
            return imports.name("java.util.Map") + "<" + typeOf(map.key(), false, field) + ", "
                    + typeOf(map.value(), map.valueNullable(), field) + ">";
        }
        if (type instanceof RowType || type instanceof EnumType) {
            return declared.containsKey(type) ? declared.get(type) : declare(type, field);
        }
        if (type instanceof TimeType time) {
            return imports.name("java.time." + time.withDigits(TimeType.INSTANT.digits()));
        }
        return type == Scalar.BINARY
                ? "byte[]"
                : imports.name(type instanceof Scalar scalar ? classOf(scalar) : "java.math.BigDecimal");
    }

    /** Generated classes lie side by side in the package, so each nested type starts with the name of the first. */
    private String declare(Type type, Field field) {
        String suffix = Identifiers.capitalized(field.name());
        String name = typeNames.type(top + (suffix.isEmpty() ? "Part" : suffix));
        declared.put(type, name);
        int place = members.size();
        members.add("");
        members.set(
                place,
                type instanceof EnumType choice ? enumeration(name, choice) : nested(name, (RowType) type, field));
        return name;
    }

    private String nested(String name, RowType row, Field field) {
        if (row.size() == 0 || row.size() > RecordSource.MAX_COMPONENTS) {
            throw Annotations.refusal(field, "it has " + row.size() + " fields");
        }
        return record(name, "", row.fields()) + " {}";
    }

    private String enumeration(String name, EnumType type) {
        Identifiers names = new Identifiers();
        List<String> constants = new ArrayList<>();
        for (String symbol : type.symbols()) {
            String constant = names.constant(symbol);
            constants.add(INDENT
                    + (constant.equals(symbol) ? "" : imports.annotation("Code", SourceText.literal(symbol)) + " ")
                    + constant);
        }
        return "public enum " + name + " {\n" + String.join(",\n", constants) + "\n}";
    }

    private static boolean isPrimitive(Scalar scalar) {
        return scalar.isNumeric() || scalar == Scalar.BOOLEAN || scalar == Scalar.CHAR;
    }

    private static String classOf(Scalar scalar) {
        return switch (scalar) {
            case INT32 -> "java.lang.Integer";
            case CHAR -> "java.lang.Character";
            case BOOLEAN, INT8, INT16, INT64, FLOAT32, FLOAT64, TEXT, BINARY ->
                "java.lang." + Identifiers.capitalized(scalar.toString());
            case UUID -> "java.util.UUID";
            case URI -> "java.net.URI";
            case DATE, DURATION, OFFSET_DATE_TIME, YEAR_MONTH -> "java.time." + scalar;
            case JSON -> "com.fasterxml.jackson.databind.JsonNode";
        };
    }
}
