package dev.schemas.mongodb;

import static dev.schemas.Exprs.col;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.model.Collation;
import com.mongodb.client.model.CollationStrength;
import com.mongodb.client.model.CreateCollectionOptions;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Indexes;
import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.Row;
import dev.schemas.expr.Col;
import dev.schemas.expr.Condition;
import dev.schemas.file.Locations;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonString;
import org.bson.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PushdownTest extends OnMongo {
    private static final String OID = "65a1b2c3d4e5f60718293a4b";
    private static final String UUID_TEXT = "123e4567-e89b-12d3-a456-426614174000";
    private static final List<String> VALUES = List.of(
            "null",
            "0",
            "1",
            "5",
            "NumberLong(6)",
            "5.0",
            "4.6",
            "0.1",
            "-0.0",
            "NaN",
            "Infinity",
            "NumberDecimal('0.1')",
            "NumberDecimal('5')",
            "NumberDecimal('NaN')",
            "NumberLong('9007199254740993')",
            "'5'",
            "'0.1'",
            "'a'",
            "'A'",
            "'B'",
            "'é'",
            "'\uffee'",
            "'😀'",
            "''",
            "'$v'",
            "true",
            "false",
            "'yes'",
            "[5]",
            "[]",
            "{k: 5}",
            "{$undefined: true}",
            "ObjectId('" + OID + "')",
            "'" + OID + "'",
            "UUID('" + UUID_TEXT + "')",
            "'" + UUID_TEXT + "'",
            "BinData(0, '" + Base64.getEncoder().encodeToString(UUID_TEXT.getBytes(UTF_8)) + "')",
            "Timestamp(0, 5)",
            "ISODate('2024-05-01T00:00:00Z')",
            "ISODate('2024-05-01T00:00:00.400Z')",
            "ISODate('1960-01-01T00:00:00Z')",
            "'2024-05-01'",
            "'2024-05-01T00:00:00Z'");

    private static List<Condition> comparisons(Object value) {
        Col v = col("my_v");
        return List.of(v.eq(value), v.ne(value), v.lt(value), v.le(value), v.gt(value), v.ge(value));
    }

    private static Field field(Type type) {
        return Field.optional("my_v", type);
    }

    @ParameterizedTest
    @ValueSource(strings = {"my_v", "myV", "collated"})
    void filtersKeepTheSameRowsOnTheServerAsInMemory(String variant) {
        if (variant.equals("collated")) {
            database.createCollection(
                    "things",
                    new CreateCollectionOptions()
                            .collation(Collation.builder()
                                    .locale("en")
                                    .collationStrength(CollationStrength.PRIMARY)
                                    .build()));
        }
        String key = variant.equals("myV") ? "myV" : "my_v";
        insert(VALUES.stream().map(value -> "{" + key + ": " + value + "}").toArray(String[]::new));
        insert("{}");
        Instant midnight = Instant.parse("2024-05-01T00:00:00Z");
        Map<Field, List<Object>> cases = new LinkedHashMap<>();
        cases.put(field(Scalar.TEXT), List.of("a", "5", "\uffee", OID, "$v"));
        cases.put(field(Scalar.INT64), List.of(5));
        if (variant.equals("my_v")) {
            cases.put(field(Scalar.INT32).with(new Trait.Default("5")).withNullable(false), List.of(5));
            cases.put(field(Scalar.INT32).with(new Trait.Rounding(RoundingMode.HALF_UP)), List.of(5));
            cases.put(field(Scalar.FLOAT64), List.of(0.1, 0.0, Double.NaN));
            cases.put(field(Scalar.FLOAT32), List.of(0.1f));
            cases.put(field(new DecimalType(20, 1)), List.of(new BigDecimal("0.1")));
            cases.put(field(Scalar.BOOLEAN), List.of(true));
            cases.put(field(Scalar.UUID), List.of(UUID.fromString(UUID_TEXT)));
            cases.put(field(Scalar.DATE), List.of(LocalDate.of(2024, 5, 1)));
            cases.put(field(TimeType.INSTANT), List.of(midnight, midnight.plusNanos(1000)));
            cases.put(field(TimeType.INSTANT.withDigits(0)).with(new Trait.Truncate()), List.of(midnight));
        }
        Job job = Job.create()
                .rejects(Locations.of(OutputStream.nullOutputStream(), "jsonl"))
                .rejectBudget(1000);
        cases.forEach((field, operands) -> {
            Flow<Row> source = Flow.read(Mongo.collection(database, "things"), RowType.of(field));
            Flow<Row> memory = Flow.of(source.rowType(), job.toList(source));
            for (Object operand : operands) {
                for (Condition condition : comparisons(operand)) {
                    assertThat(job.toList(source.filter(condition)))
                            .as("%s, %s", field, condition)
                            .isEqualTo(memory.filter(condition).toList());
                }
            }
        });
    }

    @Test
    void serverSendsOnlyTheRowsAndKeysThatAreNeededAndUsesItsIndex() {
        stored().insertMany(IntStream.range(0, 3000)
                .mapToObj(i -> new BsonDocument("n", new BsonInt32(i)).append("wide", new BsonString("x".repeat(1000))))
                .toList());
        stored().createIndex(Indexes.ascending("n"));
        database.runCommand(new Document("profile", 2));
        Flow<Row> numbers = Flow.read(things(), RowType.of(Field.required("n", Scalar.INT32)));

        assertThat(numbers.filter(col("n").ge(2990)).count()).isEqualTo(10);
        Document read = lastRead();
        assertThat(read.getInteger("nreturned")).isEqualTo(10);
        assertThat(read.getInteger("docsExamined")).isLessThan(50);
        assertThat(read.getInteger("responseLength")).isLessThan(1000);

        assertThat(numbers.limit(3).toList()).hasSize(3);
        assertThat(lastRead().getInteger("nreturned")).isEqualTo(3);
    }

    private Document lastRead() {
        return database.getCollection("system.profile")
                .find(Filters.exists("command.aggregate"))
                .sort(new Document("$natural", -1))
                .first();
    }

    @Test
    void keyThatALaterDocumentSpellsOtherwiseIsNotLost() {
        stored().insertMany(IntStream.range(0, 1000)
                .mapToObj(i -> BsonDocument.parse("{myV: 1, other: 1}"))
                .toList());
        insert("{MY_V: 7}", "{myV: 1, my_v: 8}");
        assertThat(values(Flow.read(things(), RowType.of(field(Scalar.INT32)))
                        .filter(col("my_v").gt(5))
                        .toList()))
                .containsExactly(List.of(7), List.of(8));
    }

    @Test
    void keysThatLookLikePathsOrOperatorsAreKeys() {
        insert("{'a.b': 1, a: {b: 2}, $x: 3, 'c.d': 4, $y: 5}");
        RowType type = RowType.of(Field.required("a.b", Scalar.INT32), Field.required("$x", Scalar.INT32));
        assertThat(Flow.read(things(), type)
                        .filter(col("a.b").eq(1).and(col("$x").eq(3)))
                        .count())
                .isEqualTo(1);
    }
}
