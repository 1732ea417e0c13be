package dev.schemas.mongodb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.Filters;
import dev.schemas.Flow;
import dev.schemas.RejectFile;
import dev.schemas.Row;
import dev.schemas.error.DataException;
import dev.schemas.error.StorageException;
import dev.schemas.error.ValidationException;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.Source;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.stream.IntStream;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonString;
import org.junit.jupiter.api.Test;

class ReadTest extends OnMongo {
    private static final String OID = "65a1b2c3d4e5f60718293a4b";

    private List<Object> column(Field field) {
        return rejecting().toList(Flow.read(things(), RowType.of(field))).stream()
                .map(row -> row.get(0))
                .toList();
    }

    @Test
    void typesAreInferredAtEveryDepth() {
        insert(
                """
                {_id: ObjectId('%s'), n: 1, x: 1, price: NumberDecimal('1.50'), at: ISODate('2024-05-01T10:00:00.123Z'),
                 u: UUID('123e4567-e89b-12d3-a456-426614174000'), b: BinData(0, 'AQI='), ok: true, mixed: 'a',
                 lines: [{sku: 'a', tags: ['t']}], byYear: {'2023': 1}, pattern: /a.c/i}""".formatted(OID),
                "{_id: 'own', n: NumberLong(5000000000), x: 2.5, price: 7, mixed: {k: [1, null]}, byYear: {'2024': 2}}");
        Flow<Row> rows = Flow.read(things());
        assertThat(rows.rowType())
                .hasToString(
                        "{_id: String?, n: long?, x: double?, price: decimal(38, 2)?, at: Instant?, u: UUID?, b: byte[]?,"
                                + " ok: boolean?, mixed: JSON?, lines: List<{sku: String?, tags: List<String?>?}?>?,"
                                + " byYear: Map<String, long?>?, pattern: JSON?}");
        List<Row> read = rows.toList();
        assertThat(read.get(0).toJson())
                .contains(
                        OID,
                        "1.50",
                        "2024-05-01T10:00:00.123Z",
                        "123e4567-e89b-12d3",
                        "AQI=",
                        "\"tags\":[\"t\"]",
                        "a.c");
        assertThat(read.get(1).toJson()).contains("5000000000", "7.00", "{\"k\":[1,null]}", "{\"2024\":2}");
    }

    @Test
    void documentUnlikeTheSampleIsAnErrorThatSaysHowToScanAll() {
        stored().insertMany(IntStream.range(0, 20_001)
                .mapToObj(i -> new BsonDocument("n", i < 20_000 ? new BsonInt32(i) : new BsonString("7")))
                .toList());
        assertThatThrownBy(() -> Flow.read(things()).count())
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("row 20001", "_id", "BSON type string", "inferFromAllRows()");
        assertThat(Flow.read(things().inferFromAllRows()).count()).isEqualTo(20_001);
    }

    @Test
    void numbersOfAnyKindAreReadWhereNothingIsLost() throws IOException {
        insert(
                "{v: 1}",
                "{v: 2.0}",
                "{v: NumberDecimal('3.00')}",
                "{v: '4'}",
                "{v: 5.5}",
                "{v: NumberLong('9007199254740993')}",
                "{v: NumberDecimal('0.125')}",
                "{v: NaN}",
                "{v: [1]}",
                "{v: NumberDecimal('1E+6000')}",
                "{v: NumberDecimal('-0')}");
        assertThat(column(Field.required("v", Scalar.INT32))).containsExactly(1, 2, 3, 4, 0);
        assertThat(rejects()).contains("is not a whole number", "is outside the range", "is an array");
        assertThat(column(Field.required("v", Scalar.FLOAT64)))
                .containsExactly(1.0, 2.0, 3.0, 4.0, 5.5, 0.125, Double.NaN, 0.0);
        assertThat(column(Field.required("v", new DecimalType(20, 2))))
                .map(Object::toString)
                .containsExactly("1.00", "2.00", "3.00", "4.00", "5.50", "9007199254740993.00", "0.00");
    }

    @Test
    void datesAreNeverCut() {
        insert(
                "{v: ISODate('1500-01-01T00:00:00Z')}",
                "{v: ISODate('1969-12-31T23:59:59.999Z')}",
                "{v: {$date: {$numberLong: '9223372036854775807'}}}");
        assertThat(column(Field.required("v", Scalar.DATE))).containsExactly(LocalDate.of(1500, 1, 1));
        assertThat(column(Field.required("v", TimeType.INSTANT.withDigits(0)))).hasSize(1);
        assertThat(column(Field.required("v", TimeType.DATE_TIME)))
                .map(Object::toString)
                .containsExactly("1500-01-01T00:00", "1969-12-31T23:59:59.999");
    }

    @Test
    void everyKindOfValueIsPassedOver() {
        insert("""
                {a: /x/i, b: {$minKey: 1}, c: {$maxKey: 1}, d: {$code: 'f'}, e: {$code: 'f', $scope: {x: 1}}, f: {$symbol: 's'},
                 g: Timestamp(1, 2), h: {$undefined: true}, i: {$dbPointer: {'$ref': 'c', '$id': {'$oid': '%s'}}},
                 j: BinData(2, 'AQI='), k: [[], {}], last: 'end'}""".formatted(OID));
        Row row = Flow.read(things()).toList().get(0);
        assertThat(row.getString("last")).isEqualTo("end");
        assertThat(row.get("j", byte[].class)).containsExactly(1, 2);
        assertThat(row.toJson()).contains("$minKey", "$scope", "\"f\":\"s\"", "4294967298");
    }

    @Test
    void absentKeyTakesTheDefaultAndNullStaysNull() {
        insert("{v: 1}", "{v: null}", "{}");
        assertThat(column(Field.optional("v", Scalar.INT32).with(new Trait.Default("9"))))
                .containsExactly(1, null, 9);
    }

    @Test
    void idIsTheObjectIdOnlyInACollectionWithNoKeyOfThatName() {
        insert("{_id: ObjectId('" + OID + "')}");
        assertThat(column(Field.optional("id", Scalar.TEXT))).containsExactly(OID);
        insert("{id: 'own'}");
        assertThat(column(Field.optional("id", Scalar.TEXT))).containsExactly(null, "own");
    }

    @Test
    void rejectedDocumentIsReadAgainOnceMended() throws IOException {
        insert(
                "{_id: 77, n: 'many', day: ISODate('2024-05-01T00:00:00Z'), at: ISODate('2024-05-01T10:00:00Z'), took: 5}",
                "{n: 1}");
        RowType type = RowType.of(
                Field.required("n", Scalar.INT32),
                Field.optional("day", Scalar.DATE),
                Field.optional("at", TimeType.DATE_TIME),
                Field.optional("took", Scalar.DURATION));
        assertThat(rejecting().toList(Flow.read(things(), type))).hasSize(1);
        assertThat(rejects()).contains("_id \\\"77\\\"");
        Path mended =
                Files.writeString(folder.resolve("mended.jsonl"), rejects().replace("many", "3"));
        assertThat(Flow.read(RejectFile.of(mended), type).toList())
                .containsExactly(Row.of(
                        type, 3, LocalDate.of(2024, 5, 1), LocalDateTime.of(2024, 5, 1, 10, 0), Duration.ofNanos(5)));
    }

    @Test
    void misspeltCollectionOrKeyIsAnErrorAndNotAnEmptyResult() {
        insert("{price: 1}");
        assertThatThrownBy(() -> Flow.read(Mongo.collection(url, "thngs")))
                .hasMessageContaining("did you mean \"things\"");
        assertThatThrownBy(() -> column(Field.required("prize", Scalar.INT32)))
                .isInstanceOf(ValidationException.class)
                .hasMessageContaining("did you mean \"price\"");
    }

    @Test
    void pipelineThatWritesIsRefused() {
        assertThatThrownBy(() -> things().aggregate(List.of(Aggregates.out("other"))))
                .hasMessageContaining("only reads");
    }

    @Test
    void cursorThatIsLostFailsTheRead() {
        stored().insertMany(IntStream.range(0, 5000)
                .mapToObj(i -> BsonDocument.parse("{n: 1}"))
                .toList());
        Mongo source = Mongo.collection(failing("getMore", 0, "errorCode: 43"), "things");
        assertThatThrownBy(() -> Flow.read(source, RowType.of(Field.required("n", Scalar.INT32)))
                        .count())
                .isInstanceOf(StorageException.class)
                .hasMessageContaining("collection things");
    }

    @Test
    void sourcesSinksAndPlansCanBeSerialized() throws Exception {
        insert("{n: 1}", "{n: 2}");
        RowType type = RowType.of(Field.required("n", Scalar.INT32));
        Source source = copy(things().where(Filters.gt("n", 1)));
        assertThat(copy(source.plan(ScanRequest.all(type))).splits()).hasSize(1);
        Flow.read(source, type).write(copy(things().replace()));
        assertStored("{n: 2}");
        assertThatThrownBy(() -> copy(Mongo.collection(database, "things"))).hasMessageContaining("connection string");
    }

    @SuppressWarnings("unchecked")
    private static <T> T copy(T value) throws IOException, ClassNotFoundException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        }
        return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }
}
