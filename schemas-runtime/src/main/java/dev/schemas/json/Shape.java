package dev.schemas.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonToken;
import dev.schemas.error.ValidationException;
import dev.schemas.text.TypeInference;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the values at one path have shown. Offering them all a second time changes nothing that it gives. */
final class Shape {
    /** The strings that are written for the doubles that JSON has no number for. */
    static final Set<String> NUMBER_WORDS = Set.of("NaN", "Infinity", "-Infinity");

    /** Objects with more keys than this between them are maps. */
    private static final int MOST_KEYS = 1000;
    /** So are those with more than this, if each has under a tenth of them. */
    private static final int MOST_SPARSE_KEYS = 100;
    /** So are those whose keys are all numbers, dates, times or UUIDs. */
    private static final Pattern DATA_KEY =
            Pattern.compile("-?\\d[-\\d.:/+TZ ]*|\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private final Census census;
    private final boolean isRow;
    private final Map<String, Shape> members = new LinkedHashMap<>();
    private @Nullable Shape mapValues;
    private @Nullable Shape elements;
    private @Nullable NumberShape numbers;
    private @Nullable TypeInference strings;
    private Encoding.@Nullable ValueTypes encoded;
    private boolean hasNumberWords;
    private boolean hasBooleans;
    private boolean hasNulls;
    private long objects;
    /** How many of its parent's objects had this key, and the last that did. */
    private long present;

    private long lastParent;

    /** What all shapes of one schema share. */
    static final class Census {
        int fields;
        /** Whether objects were found to be maps, whose values must then be offered again as one shape. */
        boolean foundMaps;
        /** What the rows are in, or null for JSON. */
        @Nullable
        Encoding encoding;
    }

    Shape(Census census, boolean isRow) {
        this.census = census;
        this.isRow = isRow;
    }

    void offer(TokenStream in, JsonToken token) throws IOException {
        switch (token) {
            case START_OBJECT -> offerObject(in);
            case START_ARRAY -> {
                Shape inside = elements != null ? elements : new Shape(census, false);
                elements = inside;
                for (JsonToken next = in.nextToken(); next != JsonToken.END_ARRAY; next = in.nextToken()) {
                    inside.offer(in, next);
                }
            }
            case VALUE_NULL -> hasNulls = true;
            case VALUE_EMBEDDED_OBJECT -> {
                encoded = encoded != null
                        ? encoded
                        : Objects.requireNonNull(census.encoding).valueTypes();
                encoded.offer(in);
            }
            case VALUE_TRUE, VALUE_FALSE -> hasBooleans = true;
            case VALUE_STRING -> offerString(in.getText());
            default -> {
                numbers = numbers != null ? numbers : new NumberShape();
                numbers.offer(in.getText());
            }
        }
    }

    /** Turns the outermost objects whose keys look like data into maps. */
    void findMaps() {
        long entries =
                members.values().stream().mapToLong(member -> member.present).sum();
        boolean sparse = members.size() > MOST_SPARSE_KEYS && entries * 10 < objects * members.size();
        if (!isRow
                && !members.isEmpty()
                && (sparse || members.keySet().stream().allMatch(DATA_KEY.asMatchPredicate()))) {
            becomeMap();
        }
        children().forEach(Shape::findMaps);
    }

    /** Tells whether all shapes together have too many fields, even once the maps among them are found. */
    boolean hasMoreFieldsThan(int most) {
        if (census.fields > most) {
            findMaps();
        }
        return census.fields > most;
    }

    /** Returns the type of whole rows, which were a sample of {@code sampleRows} unless that is 0. */
    RowType rowType(String source, int sampleRows) {
        if (!(type(sampleRows > 0) instanceof RowType type) || type.size() == 0) {
            throw new ValidationException(source + ": there are no keys to infer a schema from; give one");
        }
        return sampleRows > 0 ? type.map(field -> field.with(new Trait.Sampled(sampleRows))) : type;
    }

    /** Returns the type that keeps every value. With {@code sampled}, it leaves room for the values not seen. */
    Type type(boolean sampled) {
        boolean wordsAreNumbers = numbers != null && numbers.fitsDouble();
        boolean hasStrings = strings != null || (hasNumberWords && !wordsAreNumbers);
        if (Stream.of(objects > 0, elements != null, numbers != null, hasStrings, hasBooleans, encoded != null)
                        .filter(seen -> seen)
                        .count()
                > 1) {
            return Scalar.JSON;
        }
        if (objects > 0 && members.isEmpty() && !isRow) {
            Shape values = mapValues != null ? mapValues : new Shape(census, false);
            return new MapType(Scalar.TEXT, values.type(sampled), sampled || values.hasNulls);
        }
        if (objects > 0) {
            List<Field> fields = new ArrayList<>();
            for (Map.Entry<String, Shape> entry : members.entrySet()) {
                Shape member = entry.getValue();
                fields.add(Field.required(entry.getKey(), member.type(sampled))
                        .withNullable(sampled || member.hasNulls || member.present < objects));
            }
            return new RowType(fields);
        }
        if (elements != null) {
            return new ListType(elements.type(sampled), sampled || elements.hasNulls);
        }
        if (encoded != null) {
            return encoded.type(sampled);
        }
        if (numbers != null) {
            return hasNumberWords ? Scalar.FLOAT64 : numbers.type(sampled);
        }
        Type spelt = strings == null || hasNumberWords ? Scalar.TEXT : strings.type();
        // A number or boolean in quotes was meant as text.
        return hasBooleans ? Scalar.BOOLEAN : spelt == Scalar.DATE || spelt instanceof TimeType ? spelt : Scalar.TEXT;
    }

    private void offerObject(TokenStream in) throws IOException {
        objects++;
        for (String key = in.nextFieldName(); key != null; key = in.nextFieldName()) {
            if (!isRow && members.size() == MOST_KEYS && !members.containsKey(key)) {
                becomeMap();
            }
            Shape member = mapValues != null ? mapValues : members.computeIfAbsent(key, absent -> newMember());
            member.present += member.lastParent == objects ? 0 : 1;
            member.lastParent = objects;
            member.offer(in, in.nextToken());
        }
    }

    private void offerString(String text) {
        if (NUMBER_WORDS.contains(text)) {
            hasNumberWords = true;
            return;
        }
        strings = strings != null ? strings : TypeInference.plain();
        if (!strings.isSurelyText()) {
            byte[] bytes = text.getBytes(UTF_8);
            strings.offer(bytes, 0, bytes.length);
        }
    }

    private Shape newMember() {
        census.fields++;
        return new Shape(census, false);
    }

    private void becomeMap() {
        census.fields -= fieldCount();
        census.foundMaps = true;
        members.clear();
        mapValues = new Shape(census, false);
    }

    private int fieldCount() {
        return members.size() + children().mapToInt(Shape::fieldCount).sum();
    }

    private Stream<Shape> children() {
        return Stream.concat(
                members.values().stream(), Stream.of(elements, mapValues).filter(Objects::nonNull));
    }
}
