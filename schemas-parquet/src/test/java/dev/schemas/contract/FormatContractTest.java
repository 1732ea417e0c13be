package dev.schemas.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.schemas.Exprs;
import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.RejectFile;
import dev.schemas.Row;
import dev.schemas.dataset.Dataset;
import dev.schemas.error.DataException;
import dev.schemas.error.SchemasException;
import dev.schemas.file.FileSink;
import dev.schemas.file.FileSource;
import dev.schemas.file.Locations;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.Sink;
import dev.schemas.io.Source;
import dev.schemas.testing.Driver;
import dev.schemas.testing.RandomData;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What every format does, whoever wrote it. */
class FormatContractTest {
    private static final int SEEDS = Integer.getInteger("seeds", 25);
    private static final RowType NOTES =
            RowType.of(Field.required("id", Scalar.INT64), Field.optional("note", Scalar.TEXT));

    @Retention(RetentionPolicy.RUNTIME)
    @ParameterizedTest
    @MethodSource("dev.schemas.contract.Formats#extensions")
    @interface EachFormat {}

    @TempDir
    Path folder;

    private static List<Row> notes(int count) {
        return LongStream.range(0, count)
                .mapToObj(id -> Row.of(NOTES, id, id % 7 == 0 ? null : "note " + id))
                .toList();
    }

    private String write(String name, RowType type, List<Row> rows) {
        String location = folder + "/" + name;
        assertThat(Flow.of(type, rows).write(location).rowsWritten()).isEqualTo(rows.size());
        return location;
    }

    private static void assertSame(List<Row> actual, List<Row> expected, Object what) {
        for (int i = 0; i < Math.min(actual.size(), expected.size()); i++) {
            if (!actual.get(i).equals(expected.get(i))) {
                assertThat(actual.get(i)).as("row %d of %s", i, what).isEqualTo(expected.get(i));
            }
        }
        assertThat(actual.size()).as("rows of %s", what).isEqualTo(expected.size());
    }

    @Test
    void formatsOfThisProjectAreAllFound() {
        assertThat(Formats.extensions()).contains("csv", "tsv", "json", "jsonl", "parquet", "avro");
    }

    @EachFormat
    void randomRowsOfRandomTypesReadBackTheSame(String extension) {
        for (int seed = 0; seed < SEEDS; seed++) {
            RandomData random = new RandomData(seed, false);
            RowType type = Formats.randomType(extension, random);
            List<Row> rows = Formats.randomRows(type, random, seed % 12 == 11 ? 5000 : seed % 12 * 9);
            String location = write(seed + "." + extension, type, rows);
            assertSame(
                    Job.create().threads(1 + seed % 3).toList(Flow.read(location, type)),
                    rows,
                    "seed " + seed + ", " + type);
        }
    }

    @EachFormat
    void everyFlatTypeReadsBackTheSame(String extension) {
        RandomData random = new RandomData(3, false);
        RowType type = random.everyFlatType();
        List<Row> rows = Formats.randomRows(type, random, 200);
        assertSame(Flow.read(write("a." + extension, type, rows), type).toList(), rows, type);
    }

    @EachFormat
    void randomRowsReadBackFromRandomPartitions(String extension) {
        for (int seed = 0; seed < SEEDS; seed++) {
            RandomData random = new RandomData(1000 + seed, false);
            List<Field> fields =
                    new ArrayList<>(Formats.randomType(extension, random).fields());
            List<Field> keys = random.everyFlatType().fields().stream()
                    .filter(field -> field.type() != Scalar.BINARY && field.type() != Scalar.JSON)
                    .toList();
            Field key = keys.get(seed % keys.size());
            fields.add(seed % 3, key);
            RowType type = new RowType(fields);
            List<Row> rows = Formats.randomRows(type, random, 12).stream()
                    .filter(row -> !"".equals(row.get(key.column())))
                    .toList();
            String location = folder + "/" + seed;
            Flow.of(type, rows)
                    .write(Dataset.of(location, extension)
                            .partitionBy(key.column())
                            .maxOpenFiles(2));
            assertThat(Flow.read(location, type).toList())
                    .as("seed %d, %s", seed, type)
                    .containsExactlyInAnyOrderElementsOf(rows);
        }
    }

    @EachFormat
    void awkwardTextStaysAsItIs(String extension) {
        String[] pieces = {
            "", " ", "\"", "'", ",", ";", "\t", "|", "\n", "\r", "\r\n", "\\", "\\N", "NA", "null", "NULL", "#", "=1+1",
            "\0", "\ufeff", "\u2028", "é", "😀", "007", "1e5", "true", "{", "[", "sep=;", "a", null
        };
        RowType type = RowType.of(Field.optional("a", Scalar.TEXT), Field.optional("b", Scalar.TEXT));
        List<Row> rows = new ArrayList<>();
        for (String first : pieces) {
            for (String second : pieces) {
                rows.add(Row.of(type, first, second));
                rows.add(Row.of(type, first + second, second + first + second));
            }
        }
        assertSame(Flow.read(write("a." + extension, type, rows), type).toList(), rows, "two columns");
        RowType single = RowType.of(type.field(0));
        List<Row> alone = Stream.of(pieces)
                .map(piece -> Row.of(single, new Object[] {piece}))
                .toList();
        assertSame(Flow.read(write("b." + extension, single, alone), single).toList(), alone, "one column");
    }

    @EachFormat
    void fieldsAreMatchedByNameAndWidenedAndDefaulted(String extension) {
        RowType old = RowType.of(Field.required("Unit Price", Scalar.INT32), Field.required("id", Scalar.INT16));
        RowType stored = Formats.holds(extension, old)
                ? old
                : old.map(field -> field.withColumn(field.column().replace(" ", "")));
        RowType wanted = RowType.of(
                Field.required("id", Scalar.INT64),
                Field.required("country", Scalar.TEXT).with(new Trait.Default("DE")),
                Field.required("unit_price", new DecimalType(12, 2)),
                Field.optional("note", Scalar.TEXT));
        String location = write("a." + extension, stored, List.of(Row.of(stored, 5, (short) 1)));
        assertThat(Flow.read(location, wanted).toList())
                .containsExactly(Row.of(wanted, 1L, "DE", new BigDecimal("5.00"), null));
    }

    @EachFormat
    void valueThatDoesNotFitIsAnErrorThatNamesFileColumnAndValue(String extension) {
        String location = write("a." + extension, NOTES, notes(200));
        assertThatThrownBy(() -> Flow.read(location, RowType.of(Field.required("id", Scalar.INT8)))
                        .count())
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll(location, "\"id\"", "128");
        assertThatThrownBy(() -> Flow.read(location, RowType.of(NOTES.field(0), Field.required("price", Scalar.INT32)))
                        .count())
                .isInstanceOf(SchemasException.class)
                .hasMessageContainingAll(location, "price");
    }

    @EachFormat
    void versionsOfASchemaAreReadTogetherWithNoneGiven(String extension) {
        RowType first = RowType.of(Field.required("id", Scalar.INT32), Field.required("old", Scalar.TEXT));
        RowType second = RowType.of(Field.required("added", Scalar.BOOLEAN), Field.required("id", Scalar.INT64));
        write("1." + extension, first, List.of(Row.of(first, 1, "x")));
        write("2." + extension, second, List.of(Row.of(second, true, 1L << 40)));
        assertThat(Flow.read(folder).select("id", "old", "added").toList().stream()
                        .map(Row::values))
                .containsExactly(Arrays.asList(1L, "x", null), Arrays.asList(1L << 40, null, true));
    }

    @EachFormat
    void fieldOfALaterFileIsFoundHoweverLongTheFirstFileIs(String extension) {
        RowType later = RowType.of(Field.required("added", Scalar.BOOLEAN), NOTES.field(0));
        write("1." + extension, NOTES, notes(21_000));
        write("2." + extension, later, List.of(Row.of(later, true, 1L)));
        assertThat(Flow.read(folder).rowType().columns()).containsExactly("id", "note", "added");
    }

    @EachFormat
    void mendedRejectsKeepTheValuesOfTheirFolders(String extension) throws IOException {
        write("in/month=4/a." + extension, NOTES, List.of(Row.of(NOTES, 1L, "good"), Row.of(NOTES, 99_999L, "large")));
        write("in/month=soon/a." + extension, NOTES, List.of(Row.of(NOTES, 3L, "misfiled")));
        RowType type =
                RowType.of(Field.optional("month", Scalar.INT32), Field.required("id", Scalar.INT8), NOTES.field(1));
        Path rejects = folder.resolve("rejects.jsonl");
        assertThat(Job.create().rejects(rejects.toString()).toList(Flow.read(folder + "/in", type)))
                .containsExactly(Row.of(type, 4, (byte) 1, "good"));
        Path again = folder.resolve("again.jsonl");
        Files.writeString(rejects, Files.readString(rejects).replace("99999", "2"));
        assertThat(Job.create().rejects(again.toString()).toList(Flow.read(RejectFile.of(rejects), type)))
                .containsExactly(Row.of(type, 4, (byte) 2, "large"));
        Files.writeString(again, Files.readString(again).replace("soon", "5"));
        assertThat(Flow.read(RejectFile.of(again), type).toList())
                .containsExactly(Row.of(type, 5, (byte) 3, "misfiled"));
    }

    @EachFormat
    void partitionFieldAloneIsRead(String extension) {
        write("day=2024-05-01/a." + extension, NOTES, notes(3));
        RowType days = RowType.of(Field.required("day", Scalar.DATE));
        assertThat(Flow.read(folder.toString(), days).toList())
                .hasSize(3)
                .containsOnly(Row.of(days, LocalDate.of(2024, 5, 1)));
    }

    @EachFormat
    void rowsDoNotDependOnThreadsAndPlansCanBeSerialized(String extension) throws Exception {
        List<Row> rows = notes(10_000);
        Flow<Row> flow = Flow.of(NOTES, rows);
        Job.create()
                .threads(1)
                .write(flow, Driver.serialized(FileSink.of(folder + "/1." + extension)))
                .run();
        Job.create().threads(4).write(flow, folder + "/4." + extension).run();
        for (String name : List.of("/1.", "/4.")) {
            Source source = Driver.serialized(new FileSource(folder + name + extension, null));
            assertThat(Driver.serialized(source.plan(ScanRequest.all(NOTES))).splits())
                    .isNotEmpty();
            assertSame(Flow.read(source, NOTES).toList(), rows, name);
        }
    }

    @EachFormat
    void streamsAreWrittenAndReadWithOrWithoutASchema(String extension) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Flow.of(NOTES, notes(3000)).write(Locations.of(out, extension));
        Flow<Row> typed = Flow.read(Locations.of(new ByteArrayInputStream(out.toByteArray()), extension), NOTES);
        Flow<Row> found = Flow.read(Locations.of(new ByteArrayInputStream(out.toByteArray()), extension));
        System.gc();
        assertSame(typed.toList(), notes(3000), "a stream");
        assertSame(
                found.as(NOTES.map(field -> field.withNullable(true))).toList(),
                notes(3000),
                "a stream with no schema");
    }

    @EachFormat
    void compressedFileReadsBackAndOneThatIsCutOffSaysSo(String extension) throws IOException {
        assumeTrue(Formats.holds(extension + ".gz", NOTES), "the format compresses by itself");
        List<Row> rows = notes(3000);
        for (String compression : Formats.compressions()) {
            Path file = Path.of(write("a." + extension + "." + compression, NOTES, rows));
            assertSame(Flow.read(file.toString(), NOTES).toList(), rows, file);
            byte[] whole = Files.readAllBytes(file);
            Files.write(file, Arrays.copyOf(whole, whole.length / 2));
            assertThatThrownBy(() -> Flow.read(file.toString(), NOTES).count())
                    .isInstanceOf(DataException.class)
                    .hasMessageContainingAll(file.toString(), "cut off");
            Files.writeString(file, "id,note\n1,plain\n".repeat(20));
            assertThatThrownBy(() -> Flow.read(file.toString()).count())
                    .isInstanceOf(DataException.class)
                    .hasMessageContainingAll(file.toString(), "is not ." + compression);
        }
    }

    @EachFormat
    void damagedFileGivesRowsOrOneOfOurErrors(String extension) throws IOException {
        Path file = Path.of(write("a." + extension, NOTES, notes(40)));
        byte[] whole = Files.readAllBytes(file);
        Random random = new Random(1);
        int errors = 0;
        for (int round = 0; round < 4 * SEEDS; round++) {
            byte[] damaged = Arrays.copyOf(whole, round % 4 == 0 ? 1 + random.nextInt(whole.length) : whole.length);
            damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
            Files.write(file, damaged);
            try {
                Flow.read(file.toString(), NOTES).toList();
            } catch (SchemasException e) {
                assertThat(e).hasMessageContaining(file.toString());
                errors++;
            }
        }
        assertThat(errors).isPositive();
    }

    @EachFormat
    void failedWriteLeavesTheOldRowsAndNothingElse(String extension) throws IOException {
        Dataset dataset = Dataset.of(folder + "/set", extension).replace();
        Flow.of(NOTES, notes(3)).write(dataset);
        String file = write("a." + extension, NOTES, notes(3));
        List<String> before = Formats.tree(folder);
        Flow<Row> failing = Flow.of(NOTES, notes(10_000)).filter(row -> 1 / (row.getLong("id") - 9000) < 5);
        for (Sink sink : List.of(
                FileSink.of(file),
                FileSink.of(folder + "/new/b." + extension),
                dataset,
                Dataset.of(folder + "/new/set", extension))) {
            assertThatThrownBy(() -> failing.write(sink)).isInstanceOf(DataException.class);
            assertThat(Formats.tree(folder)).isEqualTo(before);
        }
        assertSame(Flow.read(file, NOTES).toList(), notes(3), file);
        assertSame(Flow.read(dataset, NOTES).toList(), notes(3), dataset);
    }

    @EachFormat
    void fileIsReplacedByAJobThatReadsIt(String extension) {
        String file = write("a." + extension, NOTES, notes(5000));
        Flow.read(file, NOTES).filter(Exprs.col("id").lt(10)).write(file);
        assertSame(Flow.read(file, NOTES).toList(), notes(10), file);
    }
}
