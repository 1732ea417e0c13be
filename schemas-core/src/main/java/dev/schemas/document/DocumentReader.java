package dev.schemas.document;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.type.DecimalType;
import dev.schemas.type.EnumType;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TableSchema;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Reads a schema document, which may have been written by hand. */
final class DocumentReader {
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS, DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    private static final Map<String, Function<Entries, @Nullable Trait>> TRAITS = Map.ofEntries(
            flag("key", new Trait.Key()),
            flag("partition", new Trait.Partition()),
            flag("truncate", new Trait.Truncate()),
            flag("sensitive", new Trait.Sensitive()),
            flag("notEmpty", new Trait.NotEmpty()),
            flag("unique", new Trait.Unique()),
            Map.entry("default", in -> new Trait.Default(in.text("default"))),
            Map.entry("defaultMethod", in -> new Trait.ComputedDefault(in.text("defaultMethod"), null)),
            Map.entry("format", in -> new Trait.Format(in.text("format"))),
            Map.entry("comment", in -> new Trait.Comment(in.text("comment"))),
            Map.entry("renamedFrom", in -> new Trait.RenamedFrom(in.texts("renamedFrom"))),
            Map.entry("min", in -> new Trait.Min(in.number("min"))),
            Map.entry("max", in -> new Trait.Max(in.number("max"))),
            Map.entry("pattern", DocumentReader::pattern),
            Map.entry("rounding", DocumentReader::rounding),
            Map.entry("length", in -> length(in.object("length"))));

    private DocumentReader() {}

    static TableSchema read(String document) {
        Entries root;
        try {
            root = new Entries(JSON.readTree(document.startsWith("\uFEFF") ? document.substring(1) : document), "");
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            String line = at == null ? "" : "line " + at.getLineNr() + ": ";
            throw new ValidationException("schema document: " + line + e.getOriginalMessage(), e);
        } catch (NumberFormatException e) {
            // Jackson's way to say that an exponent does not fit an int.
            throw new ValidationException("schema document: a number is outside the range of every type");
        }
        int version = root.integer("version");
        if (version != SchemaDocument.VERSION) {
            throw root.wrong("it has version " + version + ", but this release of Schemas reads version "
                    + SchemaDocument.VERSION);
        }
        TableSchema table = new TableSchema(root.text("table"), row(root, root.flag("union"), 0));
        root.finish();
        return table;
    }

    private static RowType row(Entries in, boolean union, int depth) {
        String owner = in.has("record") ? in.text("record") : null;
        List<Field> fields = new ArrayList<>();
        Set<String> columns = new HashSet<>();
        for (Entries entries : in.objects("fields")) {
            Field field = field(entries, union, depth).withOwner(owner);
            if (!columns.add(field.column())) {
                throw in.wrong("two fields have the column " + Messages.quote(field.column()));
            }
            fields.add(field);
        }
        return new RowType(fields);
    }

    private static Field field(Entries in, boolean isCase, int depth) {
        String name = in.text("name");
        Type type = type(in, depth);
        if (isCase && !(type instanceof RowType && in.flag("nullable"))) {
            throw in.wrong("a case of a union must be a nullable struct");
        }
        List<Trait> traits = new ArrayList<>(isCase ? List.of(new Trait.Case()) : List.of());
        new TreeSet<>(TRAITS.keySet()).forEach(in::has);
        for (String key : in.keys()) {
            Trait trait = TRAITS.getOrDefault(key, other -> null).apply(in);
            if (trait != null) {
                traits.add(trait);
            }
        }
        Field field =
                new Field(name, in.has("column") ? in.text("column") : name, type, in.flag("nullable"), null, traits);
        in.finish();
        return field;
    }

    private static Type type(Entries in, int depth) {
        if (depth > SchemaDocument.MAX_DEPTH) {
            throw new ValidationException(
                    "schema document: types are nested more than " + SchemaDocument.MAX_DEPTH + " levels deep");
        }
        String name = in.text("type");
        return switch (name) {
            case "decimal" -> {
                int precision = in.integer("precision");
                int scale = in.has("scale") ? in.integer("scale") : 0;
                yield checked(in, () -> new DecimalType(precision, scale));
            }
            case "time" -> time(in, TimeType.TIME);
            case "date_time" -> time(in, TimeType.DATE_TIME);
            case "instant" -> time(in, TimeType.INSTANT);
            case "enum" -> new EnumType(in.has("enum") ? in.text("enum") : "enum", in.texts("symbols"));
            case "struct", "union" -> row(in, name.equals("union"), depth + 1);
            case "list" -> {
                Field element = member(in.object("elements"), depth);
                yield new ListType(element.type(), element.nullable());
            }
            case "map" -> {
                Field key = member(in.object("keys"), depth);
                Field value = member(in.object("values"), depth);
                if (key.nullable()) {
                    throw in.wrong("the keys of a map cannot be nullable");
                }
                yield new MapType(key.type(), value.type(), value.nullable());
            }
            default -> named(in, "type", Scalar.values(), TypeNames.all());
        };
    }

    private static Field member(Entries in, int depth) {
        Field member = Field.required("", type(in, depth + 1)).withNullable(in.flag("nullable"));
        in.finish();
        return member;
    }

    private static Type time(Entries in, TimeType usual) {
        int digits = in.has("digits") ? in.integer("digits") : usual.digits();
        return checked(in, () -> usual.withDigits(digits));
    }

    private static Type checked(Entries in, Supplier<Type> type) {
        try {
            return type.get();
        } catch (ValidationException e) {
            throw in.wrong(String.valueOf(e.getMessage()));
        }
    }

    private static Trait pattern(Entries in) {
        try {
            return new Trait.Matches(Pattern.compile(in.text("pattern")).pattern());
        } catch (PatternSyntaxException e) {
            throw in.wrong("\"pattern\" is not a regular expression: " + e.getDescription());
        }
    }

    private static Trait rounding(Entries in) {
        List<String> names =
                Arrays.stream(RoundingMode.values()).map(TypeNames::lower).toList();
        return new Trait.Rounding(named(in, "rounding", RoundingMode.values(), names));
    }

    private static Trait length(Entries in) {
        Trait length = new Trait.Length(
                in.has("min") ? in.integer("min") : 0, in.has("max") ? in.integer("max") : Integer.MAX_VALUE);
        in.finish();
        return length;
    }

    private static <E extends Enum<E>> E named(Entries in, String key, E[] constants, List<String> all) {
        String name = in.text(key);
        return Arrays.stream(constants)
                .filter(constant -> TypeNames.lower(constant).equals(name))
                .findFirst()
                .orElseThrow(() -> in.wrong("no " + key + " " + Messages.quote(name) + Messages.suggestion(name, all)
                        + " There are: " + Messages.list(all)));
    }

    private static Map.Entry<String, Function<Entries, @Nullable Trait>> flag(String key, Trait trait) {
        return Map.entry(key, in -> in.flag(key) ? trait : null);
    }
}
