package dev.schemas.mongodb;

import static dev.schemas.Exprs.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.client.model.CreateCollectionOptions;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.ValidationOptions;
import dev.schemas.Flow;
import dev.schemas.Report;
import dev.schemas.Row;
import dev.schemas.Table;
import dev.schemas.error.DataException;
import dev.schemas.error.StorageException;
import dev.schemas.error.ValidationException;
import dev.schemas.testing.RandomData;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.bson.BsonDocument;
import org.bson.types.ObjectId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WriteTest extends OnMongo {
    private static final RowType NOTES =
            RowType.of(Field.required("id", Scalar.INT32).with(new Trait.Key()), Field.optional("note", Scalar.TEXT));

    private static Flow<Row> notes(Object... idsAndNotes) {
        return Flow.of(
                NOTES,
                IntStream.range(0, idsAndNotes.length / 2)
                        .mapToObj(i -> Row.of(NOTES, idsAndNotes[2 * i], idsAndNotes[2 * i + 1]))
                        .toList());
    }

    private static Flow<Row> column(Field field, Object... values) {
        return Table.ofColumn(field, Arrays.asList(values));
    }

    private static boolean fitsBson(Type type, Object value) {
        return value instanceof BigDecimal decimal
                ? decimal.stripTrailingZeros().precision() <= 34
                : !(value instanceof Instant instant)
                        || Instant.ofEpochMilli(instant.toEpochMilli()).equals(instant);
    }

    @Test
    void randomRowsOfRandomTypesReadBackTheSame() {
        database.createCollection("things");
        for (int seed = 0; seed < Integer.getInteger("seeds", 25); seed++) {
            RandomData random = new RandomData(
                    seed,
                    type -> !(type instanceof TimeType time) || time.digits() == 3 || time.kind() == TimeType.Kind.TIME,
                    WriteTest::fitsBson);
            RowType type = seed == 0 ? random.everyFlatType() : random.rowType(3);
            List<Row> rows = random.rows(type, seed == 1 ? 5000 : 60);
            Mongo things = Mongo.collection(database, "things");
            Flow.of(type, rows).write(things);
            assertThat(Flow.read(things, type).toList())
                    .as("seed %d, %s", seed, type)
                    .isEqualTo(rows);
            stored().deleteMany(new BsonDocument());
        }
    }

    @Test
    void driverSeesTheNativeTypes() {
        RowType type = RowType.of(
                Field.required("i", Scalar.INT16),
                Field.required("l", Scalar.INT64),
                Field.required("d", new DecimalType(5, 2)),
                Field.required("day", Scalar.DATE),
                Field.required("clock", TimeType.DATE_TIME),
                Field.required("u", Scalar.UUID),
                Field.required("m", new MapType(Scalar.INT32, new ListType(Scalar.BOOLEAN, true), false)),
                Field.required("j", Scalar.JSON),
                Field.optional("none", Scalar.TEXT));
        UUID id = UUID.randomUUID();
        Flow.of(
                        type,
                        List.of(Row.of(
                                type,
                                (short) 1,
                                2L,
                                new BigDecimal("1.50"),
                                LocalDate.of(1500, 1, 1),
                                LocalDateTime.parse("1969-12-31T23:59:59.999"),
                                id,
                                Map.of(7, Arrays.asList(true, null)),
                                "[1, 0.5, 0.10000000000000000001, \"x\"]",
                                null)))
                .write(things());
        assertStored("""
                {i: 1, l: NumberLong(2), d: NumberDecimal('1.50'), day: ISODate('1500-01-01T00:00:00Z'),
                 clock: ISODate('1969-12-31T23:59:59.999Z'), u: UUID('%s'), m: {'7': [true, null]},
                 j: [1, 0.5, NumberDecimal('0.10000000000000000001'), 'x'], none: null}""".formatted(id));
    }

    @Test
    void valuesThatBsonWouldChangeAreRefused() {
        Map<Flow<Row>, String> cases = Map.of(
                column(Field.required("v", TimeType.INSTANT), Instant.ofEpochSecond(0, 1000)), "truncatedTo(MILLIS)",
                column(Field.required("v", new DecimalType(38, 0)), new BigDecimal("1".repeat(35))), "34 digits",
                column(Field.required("v", new MapType(Scalar.TEXT, Scalar.INT32, false)), Map.of("a\0b", 1)),
                        "holds NUL",
                column(Field.required("v", Scalar.BINARY), (Object) new byte[16 << 20]), "16 MiB");
        cases.forEach((rows, words) -> assertThatThrownBy(() -> rows.write(things()))
                .isInstanceOf(DataException.class)
                .hasMessageContaining(words));
        assertThat(collections()).isEmpty();
    }

    @Test
    void collectionWithRowsIsRefusedUnlessTheWriteSaysWhatBecomesOfThem() {
        notes(1, "a").write(things());
        assertThatThrownBy(() -> notes(2, "b").write(things()))
                .isInstanceOf(ValidationException.class)
                .hasMessageContainingAll("already holds rows", "append()", "replace()", "upsert()");
        notes(2, "b").write(things().append());
        assertStored("{id: 1, note: 'a'}", "{id: 2, note: 'b'}");
        notes().write(things().replace());
        assertStored();
        assertThat(collections()).containsExactly("things");
    }

    @Test
    void replaceKeepsIndexesAndValidatorAndAFailedOneTheOldRows() {
        database.createCollection(
                "things",
                new CreateCollectionOptions()
                        .validationOptions(new ValidationOptions().validator(Filters.lt("id", 100))));
        stored().createIndex(Indexes.ascending("note"), new IndexOptions().unique(true));
        notes(1, "a").write(things());
        notes(2, "b").write(things().replace());
        assertThatThrownBy(() -> notes(3, "c", 4, "c").write(things().replace()))
                .hasMessageContainingAll("row 2", "note_1");
        assertThatThrownBy(() -> notes(100, "d").write(things().replace())).hasMessageContaining("failed validation");
        assertStored("{id: 2, note: 'b'}");
        assertThat(collections()).containsExactly("things");
    }

    @Test
    void upsertSetsItsFieldsKeepsTheOthersAndLetsTheLaterRowWin() {
        insert("{id: 1, note: 'old', kept: true}");
        assertThatThrownBy(() -> notes(1, "a").write(things().upsert())).hasMessageContaining("no index");
        stored().createIndex(Indexes.ascending("id"));
        notes(1, "a", 2, "b", 2, "$note", 1, null).write(things().upsert());
        assertStored("{id: 1, note: null, kept: true}", "{id: 2, note: '$note'}");
    }

    @Test
    void keyThatLooksLikeAnOperatorMatchesNoOtherDocument() {
        notes(1, "a").write(things().upsert("note"));
        notes(2, "{\"$ne\": null}").write(things().upsert("note"));
        RowType operator = RowType.of(Field.required("$ne", Scalar.INT32));
        column(Field.required("note", operator), Map.of("$ne", 0)).write(things().upsert("note"));
        assertThat(stored().countDocuments()).isEqualTo(3);
        assertThatThrownBy(() -> notes(3, null).write(things().upsert("note")))
                .hasMessageContaining("is a key of the upsert");
        assertThatThrownBy(() -> notes(3, "c").rename("note", "a.b").write(things().upsert("id")))
                .hasMessageContaining("path");
    }

    @Test
    void documentsThatWereReadAreFoundAgainWhetherTheirIdIsAnObjectIdOrText() {
        String hex = "65a1b2c3d4e5f60718293a4";
        insert("{_id: ObjectId('" + hex + "0'), n: 1}", "{_id: '" + hex + "1', n: 2}", "{_id: 'c', n: 3}");
        Flow.read(things()).set("n", col("n").times(10)).collect().write(things().upsert());
        assertStored("{n: NumberLong(10)}", "{n: NumberLong(20)}", "{n: NumberLong(30)}");
        column(Field.required("ref", Scalar.TEXT), hex + "0")
                .write(things().replace().objectIds("ref"));
        assertStored("{ref: ObjectId('" + hex + "0')}");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void refusedDocumentsGoToTheRejectsAndTheOthersAreWritten(boolean upsert) throws IOException {
        database.createCollection(
                "things",
                new CreateCollectionOptions()
                        .validationOptions(new ValidationOptions().validator(Filters.ne("note", "bad"))));
        stored().createIndex(Indexes.ascending("note"), new IndexOptions().unique(true));
        Report report = rejecting()
                .write(notes(1, "a", 2, "bad", 3, "a", 4, "d"), upsert ? things().upsert() : things())
                .run();
        assertThat(List.of(report.rowsWritten(), report.rowsRejected())).containsExactly(2L, 2L);
        assertStored("{id: 1, note: 'a'}", "{id: 4, note: 'd'}");
        assertThat(rejects().lines())
                .satisfiesExactly(
                        first -> assertThat(first).contains("failed validation", "bad"),
                        second -> assertThat(second).contains("same key", "note_1"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"errorCode: 14031", "closeConnection: true", "writeConcernError: {code: 64, errmsg: 'late'}"})
    void failureOfTheServerIsNoBadRowAndLeavesNoCollection(String how) {
        Mongo sink = Mongo.collection(failing("insert", 0, how), "things");
        assertThatThrownBy(() -> rejecting().write(notes(1, "a"), sink).run()).isInstanceOf(StorageException.class);
        assertThat(collections()).isEmpty();
    }

    @Test
    void writesThatWouldGoWrongUnnoticedAreRefused() {
        insert("{id: 1, Note: 'a'}");
        assertThatThrownBy(() -> notes(2, "b").write(things().append())).hasMessageContainingAll("\"Note\"", "@Column");
        assertThatThrownBy(() -> Flow.read(things()).remove("_id").write(things().append()))
                .hasMessageContaining("also reads");
        assertThatThrownBy(() -> notes().write(Mongo.collection(url + "?w=0", "new")))
                .hasMessageContaining("w=0");
        assertThatThrownBy(
                        () -> notes().write(things().where(Filters.eq("id", 1)).replace()))
                .hasMessageContaining("for reading");
        assertStored("{id: 1, Note: 'a'}");
    }

    @Test
    void loadDropsWhatAKilledOneLeftAWeekAgo() {
        String recent = "tmp.schemas." + new ObjectId();
        database.createCollection("tmp.schemas.5f5e10000000000000000000");
        database.createCollection("5f5e10000000000000000000");
        database.createCollection(recent);

        notes(1, "a").write(things());

        assertThat(database.listCollectionNames())
                .containsExactlyInAnyOrder(recent, "5f5e10000000000000000000", "things");
    }
}
