package dev.schemas.mongodb;

import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Projections;
import dev.schemas.io.FilterHint;
import dev.schemas.io.ScanRequest;
import dev.schemas.json.EncodedRows;
import dev.schemas.type.Comparison;
import dev.schemas.type.Field;
import dev.schemas.type.Names;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.bson.BsonArray;
import org.bson.BsonBinary;
import org.bson.BsonBoolean;
import org.bson.BsonDateTime;
import org.bson.BsonDocument;
import org.bson.BsonDouble;
import org.bson.BsonInt64;
import org.bson.BsonNull;
import org.bson.BsonObjectId;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.bson.conversions.Bson;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/**
 * Writes the stages that spare the server sending what a job would drop. The job filters again, so they may keep too
 * many documents, but never too few. No schema binds a collection, so they hold for documents unlike the surveyed ones.
 */
final class Pushdown {
    private static final List<String> NUMBERS = List.of("int", "long", "double", "decimal");
    /** The types that some field can read. Any other makes a bad row, which a filter may skip. */
    private static final List<String> READABLE = Stream.concat(
                    NUMBERS.stream(),
                    Stream.of(
                            "string",
                            "symbol",
                            "javascript",
                            "objectId",
                            "binData",
                            "bool",
                            "date",
                            "timestamp",
                            "undefined"))
            .toList();

    private final ScanRequest request;
    private final EncodedRows.Survey survey;
    private final boolean collated;

    /** The tests of a value, of which one must pass, and the types for which they mean what the filter does. */
    private record Tests(List<String> types, List<BsonDocument> any) {
        static Tests of(String type, Comparison comparison, BsonValue value) {
            return new Tests(List.of(type), List.of(operator(comparison, value)));
        }
    }

    Pushdown(ScanRequest request, EncodedRows.Survey survey, boolean collated) {
        this.request = request;
        this.survey = survey;
        this.collated = collated;
    }

    /** A field {@code id} reads {@code _id} only in a collection that has no key of its own for it. */
    boolean hidesId() {
        int field = survey.fieldOfKey().getOrDefault(BsonTokens.ID, -1);
        return field >= 0
                && !request.rowType().field(field).column().equals(BsonTokens.ID)
                && keysOf(field).count() > 1;
    }

    List<Bson> stages() {
        List<Bson> stages = new ArrayList<>();
        List<Bson> conditions = request.hints().stream()
                .flatMap(hint -> condition(hint).stream())
                .toList();
        if (!conditions.isEmpty()) {
            stages.add(Aggregates.match(Filters.and(conditions)));
        }
        // Naming the wanted keys would lose one that a later document spells otherwise.
        List<String> unwanted = keysOf(-1)
                .filter(key -> isPlain(key) && !key.equals(BsonTokens.ID))
                .toList();
        if (!unwanted.isEmpty() && !request.rowType().anyField(field -> field.has(Trait.Sampled.class))) {
            stages.add(Aggregates.project(Projections.exclude(unwanted)));
        }
        return stages;
    }

    private Stream<String> keysOf(int field) {
        return survey.fieldOfKey().entrySet().stream()
                .filter(entry -> entry.getValue() == field)
                .map(Map.Entry::getKey)
                .sorted();
    }

    /** Tells whether MongoDB takes a key for a key, and not for a path or an operator. */
    static boolean isPlain(String key) {
        return !key.isEmpty() && !key.startsWith("$") && !key.contains(".") && !key.contains("\0");
    }

    private Optional<Bson> condition(FilterHint hint) {
        Field field = request.rowType().field(hint.field());
        List<String> spellings = keysOf(hint.field())
                .filter(key -> Names.matchKey(key).equals(Names.matchKey(field.column())))
                .filter(key -> !key.equals(BsonTokens.ID) || !hidesId())
                .toList();
        String key = spellings.size() == 1 ? spellings.get(0) : field.column();
        Tests tests = field.has(Trait.Rounding.class) ? null : tests(field.type(), hint.comparison(), hint.value());
        if (tests == null || !isPlain(key) || !isPlain(field.column())) {
            return Optional.empty();
        }
        List<Bson> any = new ArrayList<>();
        tests.any().forEach(test -> any.add(new BsonDocument(key, test)));
        // A document without the key may get a default, or spell the key otherwise.
        any.add(new BsonDocument(key, operator(Comparison.EQ, BsonNull.VALUE)));
        BsonArray others = new BsonArray();
        READABLE.stream()
                .filter(type -> !tests.types().contains(type))
                .forEach(type -> others.add(new BsonString(type)));
        any.add(new BsonDocument(key, new BsonDocument("$type", others)));
        if (!key.equals(field.column())) {
            any.add(Filters.exists(field.column()));
        }
        return Optional.of(Filters.or(any));
    }

    private @Nullable Tests tests(Type type, Comparison comparison, Object value) {
        if (type.isInteger()) {
            return new Tests(NUMBERS, List.of(operator(comparison, new BsonInt64(((Number) value).longValue()))));
        }
        if (type.isNumeric()) {
            return around(type, comparison, ((Number) value).doubleValue());
        }
        if (value instanceof Boolean flag) {
            return Tests.of("bool", comparison, BsonBoolean.valueOf(flag));
        }
        if (value instanceof UUID id) {
            return comparison == Comparison.EQ ? uuid(id) : null;
        }
        return type == Scalar.TEXT ? text(comparison, (String) value) : time(type, comparison, value);
    }

    /** A double and a decimal that print alike are equal here and not in MongoDB, so the bounds are one step wider. */
    private static @Nullable Tests around(Type type, Comparison comparison, double value) {
        if (comparison == Comparison.NE || !Double.isFinite(value)) {
            return null;
        }
        double step = 2 * (type == Scalar.FLOAT32 ? Math.ulp((float) value) : Math.ulp(value));
        BsonDocument bounds = new BsonDocument();
        if (!comparison.holds(-1)) {
            bounds.put("$gte", new BsonDouble(value - step));
        }
        if (!comparison.holds(1)) {
            bounds.put("$lte", new BsonDouble(value + step));
        }
        return new Tests(NUMBERS, List.of(bounds));
    }

    /** Binary values of other kinds may hold a UUID's text, and sort after those of 16 bytes. */
    private static Tests uuid(UUID id) {
        return new Tests(
                List.of("binData"),
                List.of(
                        operator(Comparison.EQ, new BsonBinary(id)),
                        operator(Comparison.GE, new BsonBinary(new byte[17]))));
    }

    private @Nullable Tests text(Comparison comparison, String value) {
        if (comparison != Comparison.EQ) {
            // A collation orders text otherwise, and calls more of it equal.
            return collated ? null : Tests.of("string", comparison, new BsonString(value));
        }
        List<BsonDocument> any = new ArrayList<>(List.of(operator(comparison, new BsonString(value))));
        if (ObjectId.isValid(value)) {
            any.add(operator(comparison, new BsonObjectId(new ObjectId(value))));
        }
        return new Tests(List.of("string", "objectId"), any);
    }

    private static @Nullable Tests time(Type type, Comparison comparison, Object value) {
        Instant instant = value instanceof LocalDate date
                ? date.atStartOfDay().toInstant(ZoneOffset.UTC)
                : value instanceof LocalDateTime clock
                        ? clock.toInstant(ZoneOffset.UTC)
                        : value instanceof Instant given ? given : null;
        // A field of fewer digits may cut a stored value to another side of the bound.
        boolean exact = !(type instanceof TimeType time) || time.digits() >= 3;
        return instant != null
                        && exact
                        && instant.truncatedTo(ChronoUnit.MILLIS).equals(instant)
                ? Tests.of("date", comparison, new BsonDateTime(instant.toEpochMilli()))
                : null;
    }

    private static BsonDocument operator(Comparison comparison, BsonValue value) {
        return new BsonDocument(
                switch (comparison) {
                    case EQ -> "$eq";
                    case NE -> "$ne";
                    case LT -> "$lt";
                    case LE -> "$lte";
                    case GT -> "$gt";
                    case GE -> "$gte";
                },
                value);
    }
}
