package dev.schemas.json;

import com.fasterxml.jackson.core.JsonToken;
import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.text.JsonForms;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import java.io.IOException;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The keys of an input's first rows, which are as near as JSON comes to a header. */
final class KeySurvey {
    private static final int MOST_ROWS = 1000;
    private static final int MOST_IGNORED = 1000;
    /** So many rows that lack a key are a wrong schema, and not a few bad rows. */
    private static final int CONVINCING_ROWS = 10;

    private final RowType declared;
    private final Settings settings;
    private final IdentityHashMap<RowType, Keys> keys = new IdentityHashMap<>();
    private final Set<String> ignored = new LinkedHashSet<>();
    private final Set<String> topKeys = new LinkedHashSet<>();
    private final Set<String> ignoredInFirstRow = new LinkedHashSet<>();
    private final BitSet present = new BitSet();
    private int rows;

    private KeySurvey(RowType declared, Settings settings) {
        this.declared = declared;
        this.settings = settings;
    }

    static KeySurvey of(Input input, Settings settings, RowType declared) throws IOException {
        KeySurvey survey = new KeySurvey(declared, settings);
        try (BlockReader blocks = new BlockReader(input, settings, null, lines -> {})) {
            Block block = blocks.next();
            if (block != null) {
                survey.take(block, Math.min(MOST_ROWS, block.count()));
            }
        }
        return survey;
    }

    static KeySurvey of(Encoding encoding, EncodedRows.Head head, Settings settings, RowType declared)
            throws IOException {
        KeySurvey survey = new KeySurvey(declared, settings);
        head.visit(MOST_ROWS, row -> {
            try (TokenStream in = encoding.tokens(row)) {
                survey.walk(in, in.nextToken(), declared, "");
                survey.rows++;
            }
        });
        return survey;
    }

    /** Returns the field that each outermost key matches. Of a union nothing is said. */
    Map<String, Integer> fieldOfKey() {
        return declared.isUnion()
                ? Map.of()
                : topKeys.stream()
                        .collect(Collectors.toUnmodifiableMap(
                                key -> key, key -> keysOf(declared).find(key).field));
    }

    /** Returns the paths of the keys that no field takes. */
    List<String> ignoredKeys() {
        return List.copyOf(ignored);
    }

    /**
     * Returns the fields by which to read the rows. An inferred schema refuses keys that its sample lacked, but one in
     * the first row was left out on purpose, as where a folder's name gives the same field.
     */
    RowType spelt() {
        if (declared.size() == 0 || !declared.fields().stream().allMatch(field -> field.has(Trait.Sampled.class))) {
            return declared;
        }
        Trait sampled = declared.field(0).trait(Trait.Sampled.class).orElseThrow();
        Stream<Field> extra = ignoredInFirstRow.stream()
                .map(name -> Field.optional(name, Scalar.JSON).with(sampled));
        return new RowType(Stream.concat(declared.fields().stream(), extra).toList());
    }

    List<String> absentFields() {
        return absent().map(Field::column).toList();
    }

    /**
     * Checks that the rows have the required keys, where their absence points at the schema.
     *
     * @throws ValidationException naming all that they lack
     */
    void requirePresent(String source) {
        List<String> problems = absent().filter(Field::isRequired)
                .filter(field -> rows >= CONVINCING_ROWS
                        || Messages.nearest(field.column(), ignored).isPresent())
                .map(field -> "no key " + Messages.quote(field.column()) + " for the required field " + field.label()
                        + Messages.suggestion(field.column(), ignored))
                .toList();
        if (!problems.isEmpty()) {
            throw new ValidationException(source + ": the first " + (rows == 1 ? "row has " : rows + " rows have ")
                    + String.join(" Also ", problems) + " Keys there: " + Messages.list(topKeys)
                    + ". Name the key with @Column, or give the field a @Default or make it Optional.");
        }
    }

    private Stream<Field> absent() {
        return IntStream.range(0, rows == 0 || declared.isUnion() ? 0 : declared.size())
                .filter(i -> !present.get(i))
                .mapToObj(declared::field);
    }

    private void take(Block block, int count) throws IOException {
        try (RowParser parser = new RowParser(settings.newFactory(), block, 0, count, true)) {
            for (int row = 0; row < count; row++) {
                rows += parser.read(row, (in, first) -> walk(in, first, declared, "")) == null ? 1 : 0;
            }
        }
    }

    private void walk(TokenStream in, JsonToken token, Type type, String path) throws IOException {
        if (token == JsonToken.START_OBJECT && type instanceof RowType row && row.isUnion()) {
            String typeKey = JsonForms.typeKey(row, settings.typeKey);
            String name = UnionCollector.caseName(in, typeKey);
            int chosen = name == null ? Keys.NO_FIELD : keysOf(row).find(name).field;
            if (chosen >= 0) {
                members(in, (RowType) row.field(chosen).type(), typeKey, path);
            }
        } else if (token == JsonToken.START_OBJECT && type instanceof RowType row) {
            members(in, row, null, path);
        } else if (token == JsonToken.START_OBJECT && type instanceof MapType map) {
            while (in.nextFieldName() != null) {
                walk(in, in.nextToken(), map.value(), path);
            }
        } else if (token == JsonToken.START_ARRAY && type instanceof ListType list) {
            for (JsonToken next = in.nextToken(); next != JsonToken.END_ARRAY; next = in.nextToken()) {
                walk(in, next, list.element(), path);
            }
        }
        in.skipChildren();
    }

    private void members(TokenStream in, RowType type, @Nullable String typeKey, String path) throws IOException {
        for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
            int field = keysOf(type).find(name).field;
            JsonToken value = in.nextToken();
            if (path.isEmpty() && topKeys.size() < MOST_IGNORED) {
                topKeys.add(name);
            }
            if (field >= 0 && path.isEmpty()) {
                present.set(field);
            } else if (path.isEmpty() && rows == 0) {
                ignoredInFirstRow.add(name);
            }
            if (field >= 0 && value.isStructStart()) {
                walk(in, value, type.field(field).type(), path + name + ".");
            } else if (field < 0 && !name.equals(typeKey) && ignored.size() < MOST_IGNORED) {
                ignored.add(path + name);
            }
            in.skipChildren();
        }
    }

    private Keys keysOf(RowType type) {
        return keys.computeIfAbsent(type, absent -> new Keys(type, null, false));
    }
}
