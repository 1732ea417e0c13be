package dev.schemas.parquet;

import static dev.schemas.testing.Driver.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.batch.Batch;
import dev.schemas.batch.Origins;
import dev.schemas.error.DataException;
import dev.schemas.error.ValidationException;
import dev.schemas.io.MemoryBudget;
import dev.schemas.testing.Driver;
import dev.schemas.testing.Plain;
import dev.schemas.testing.PlainAvro;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesBuilder;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.ConstantVector;
import dev.schemas.vector.DictionaryVector;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Values;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.CorruptStatistics;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WritingTest {
    private static final RowType TEXT = RowType.of(Field.required("v", Scalar.TEXT));

    @TempDir
    Path folder;

    private Path file;
    private Parquet parquet;

    @BeforeEach
    void nameFile() {
        file = folder.resolve("out.parquet");
        parquet = Parquet.file(file);
    }

    @Test
    void footerSuitsHiveAndParquetJava() throws IOException {
        Driver.writeColumn(parquet, Scalar.FLOAT64, List.of(1.5));
        FileMetaData footer = ParquetJava.footer(file);
        assertThat(footer.column_orders).singleElement().matches(ColumnOrder::isSetTYPE_ORDER);
        assertThat(footer.key_value_metadata).containsExactly(new KeyValue("writer.date.proleptic").setValue("true"));
        assertThat(footer.row_groups.get(0).columns.get(0).meta_data.codec).isEqualTo(CompressionCodec.SNAPPY);
        assertThat(footer.created_by).matches("dev\\.schemas version \\d+\\.\\d+\\S* \\(build release\\)");
        assertThat(CorruptStatistics.shouldIgnoreStatistics(footer.created_by, PrimitiveTypeName.BINARY))
                .isFalse();
    }

    @Test
    void fileForHiveHoldsAnInstantAsAClockTimeThatReadsBackAsTheInstant() throws IOException {
        Instant instant = Instant.parse("2024-03-10T12:34:56.000007Z");
        Driver.writeColumn(parquet.forHive(), TimeType.INSTANT, List.of(instant));
        assertThat(ParquetJava.footer(file).schema.get(1).logicalType.getTIMESTAMP().isAdjustedToUTC)
                .isFalse();
        assertThat(Driver.read(parquet)).containsExactly(row("v", instant));
    }

    @Test
    void fileWithoutRowsKeepsItsSchema() throws Exception {
        Driver.write(parquet, TEXT, List.of());
        assertThat(ParquetJava.read(file)).isEmpty();
        assertThat(DuckDb.query("SELECT count(v) FROM " + DuckDb.table(file))).containsExactly(List.of(0L));
        assertThat(parquet.discover()).isEqualTo(TEXT);
    }

    @Test
    void statisticsHoldTheBoundsAndNullsOfEachType() throws Exception {
        assertStatistics(Scalar.INT32, "-7", "9", 3, -7, null, 9);
        assertStatistics(Scalar.BOOLEAN, "false", "true", true, false, null);
        assertStatistics(Scalar.FLOAT32, "-2.5", "-1.0", -1f, -2.5f, null);
        assertStatistics(Scalar.FLOAT64, "-0.0", "3.0", 0.0, 3.0, null);
        assertStatistics(Scalar.FLOAT64, null, null, 1.0, Double.NaN, null);
        assertStatistics(Scalar.TEXT, "", "é", "z", "é", "", "abcdefghij", null);
        assertStatistics(Scalar.TEXT, "abcdefgh1", "abcdefgh3", "abcdefgh2", "abcdefgh3", "abcdefgh1", null);
        assertStatistics(
                new DecimalType(30, 1),
                "-5.5",
                "2.0",
                new BigDecimal("2"),
                new BigDecimal("-5.5"),
                new BigDecimal("-0.1"),
                null);
        assertStatistics(
                Scalar.TEXT,
                "a" + "é".repeat(127),
                "b".repeat(255) + "c",
                "a" + "é".repeat(500),
                "b".repeat(999),
                null);
    }

    private void assertStatistics(Type type, String min, String max, Object... values) throws Exception {
        Driver.writeColumn(parquet, type, Arrays.asList(values));
        assertThat(DuckDb.query("SELECT stats_min_value, stats_max_value, stats_null_count FROM parquet_metadata('"
                        + file + "')"))
                .containsExactly(Arrays.asList(min, max, 1L));
    }

    @Test
    void reusedByteArrayDoesNotChangeWhatWasWritten() throws IOException {
        byte[] reused = new byte[1];
        BytesBuilder values = new BytesBuilder(3);
        for (reused[0] = 1; reused[0] <= 3; reused[0]++) {
            values.append(reused);
        }
        RowType type = RowType.of(Field.required("v", Scalar.BINARY));
        Driver.write(
                parquet,
                type,
                List.of(new Batch(3, List.of(values.build()), Origins.rows("test", 1))),
                Driver.Context.of(1));
        assertThat(PlainAvro.rows(type, ParquetJava.read(file)))
                .containsExactly(List.of("01"), List.of("02"), List.of("03"));
        Statistics statistics =
                ParquetJava.footer(file).row_groups.get(0).columns.get(0).meta_data.statistics;
        assertThat(statistics.getMin_value()).containsExactly(1);
        assertThat(statistics.getMax_value()).containsExactly(3);
    }

    @Test
    void nullAmongRequiredElementsLeavesNoFile() {
        RowType loose = RowType.of(Field.required("v", new ListType(Scalar.TEXT, true)));
        RowType strict = RowType.of(Field.required("v", new ListType(Scalar.TEXT, false)));
        List<Batch> batches = Driver.batches(
                loose, List.of(row("v", List.of("a")), row("v", Arrays.asList("b", null)), row("v", List.of("c"))), 1);
        assertThatThrownBy(() -> Driver.write(parquet, strict, batches, Driver.Context.of(1)))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("is required");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void fallingBackFromADictionaryLeavesTheNextRowGroupSound() throws IOException {
        List<Object> rows = new ArrayList<>();
        for (int round = 0; round < 3; round++) {
            rows.addAll(Collections.nCopies(33_000, row("v", "same")));
            IntStream.range(0, 20_000)
                    .forEach(i -> rows.add(
                            row("v", i + " is one of many distinct and rather long strings, which fill a dictionary")));
            rows.addAll(Collections.nCopies(22_000, row("v", "other")));
        }
        Driver.write(parquet.rowGroupRows(75_000), TEXT, rows);
        assertThat(ParquetJava.footer(file).row_groups)
                .hasSize(3)
                .allSatisfy(group -> assertThat(group.columns.get(0).meta_data.encoding_stats)
                        .filteredOn(pages -> pages.page_type == PageType.DATA_PAGE)
                        .extracting(pages -> pages.encoding)
                        .containsExactly(Encoding.RLE_DICTIONARY, Encoding.PLAIN));
        assertThat(PlainAvro.rows(TEXT, ParquetJava.read(file))).isEqualTo(Plain.rows(TEXT, rows));
        assertThat(Driver.read(parquet)).isEqualTo(rows);
    }

    @Test
    void dictionaryAndConstantVectorsAreWrittenAsTheirValues() throws IOException {
        RowType type = RowType.of(Field.optional("v", Scalar.TEXT));
        BytesVector first =
                Values.toVector(Scalar.TEXT, List.of("a", "unused", "b")).asBytes();
        BytesVector second = Values.toVector(Scalar.TEXT, List.of("b", "a")).asBytes();
        List<Batch> batches = Stream.of(
                        new DictionaryVector(
                                4, first, new int[] {2, 0, 99, 2}, new boolean[] {false, false, true, false}),
                        new DictionaryVector(1, first, new int[] {0}, null),
                        new DictionaryVector(3, second, new int[] {0, 1, 0}, null),
                        new ConstantVector(2, Values.toVector(Scalar.TEXT, List.of("c"))),
                        ConstantVector.nulls(Scalar.TEXT, 1))
                .map(vector -> new Batch(vector.size(), List.of(vector), Origins.rows("test", 1)))
                .toList();
        Driver.write(parquet, type, batches, Driver.Context.of(1));
        assertThat(ParquetJava.read(file))
                .extracting(record -> Objects.toString(record.get(0), "-"))
                .containsExactly("b", "a", "-", "b", "a", "b", "a", "b", "c", "c", "-");
    }

    @Test
    void bytesDoNotDependOnTheThreadsAndRowGroupsFollowTheBudget() throws IOException {
        RowType type = RowType.of(Field.required("a", Scalar.INT64), Field.required("b", Scalar.INT64));
        Random random = new Random(1);
        List<Batch> batches = IntStream.range(0, 100)
                .mapToObj(i -> new Batch(
                        4000,
                        List.of(
                                new LongVector(4000, random.longs(4000).toArray(), null),
                                new LongVector(4000, random.longs(4000, 0, 50).toArray(), null)),
                        Origins.rows("test", 1)))
                .toList();
        MemoryBudget budget = new MemoryBudget(4 << 20);
        Driver.write(parquet, type, batches, new Driver.Context(1, budget));
        byte[] alone = Files.readAllBytes(file);
        Driver.write(parquet, type, batches, new Driver.Context(4, budget));
        assertThat(Files.mismatch(file, Files.write(folder.resolve("alone"), alone)))
                .isEqualTo(-1);
        assertThat(ParquetJava.footer(file).row_groups)
                .hasSizeGreaterThan(1)
                .allMatch(group -> group.total_compressed_size < 2 << 20);
        assertThat(budget.reserved()).isZero();
    }

    @Test
    void fileIsAtMostATenthLargerThanThatOfParquetAvro() throws IOException {
        RowType type = RowType.of(
                Field.required("id", Scalar.INT64),
                Field.required("key", Scalar.INT32),
                Field.required("city", Scalar.TEXT),
                Field.optional("count", Scalar.INT32),
                Field.required("price", Scalar.FLOAT64));
        Random random = new Random(2);
        Driver.write(
                parquet,
                type,
                IntStream.range(0, 70_000)
                        .mapToObj(i -> row(
                                "id",
                                i,
                                "key",
                                random.nextInt(200_000),
                                "city",
                                "city " + random.nextInt(2000),
                                "count",
                                i % 7 == 0 ? null : random.nextInt(9),
                                "price",
                                random.nextInt(100_000) / 100.0))
                        .toList());
        Path theirs = folder.resolve("theirs.parquet");
        ParquetJava.write(
                theirs,
                ParquetJava.read(file),
                options ->
                        options.withCompressionCodec(org.apache.parquet.hadoop.metadata.CompressionCodecName.SNAPPY));
        assertThat(Files.size(file)).isLessThan(Files.size(theirs) * 11 / 10);
    }

    @Test
    void unionWithAnEmptyCaseIsRecovered() throws Exception {
        RowType card = RowType.of(Field.required("number", Scalar.TEXT));
        RowType payment = RowType.of(
                Field.optional("card", card).with(new Trait.Case()),
                Field.optional("cash", RowType.of()).with(new Trait.Case()));
        List<Object> values =
                Arrays.asList(row("card", row("number", "42"), "cash", null), row("card", null, "cash", row()), null);
        Driver.writeColumn(parquet, payment, values);
        assertThat(parquet.discover().field(0).type()).isEqualTo(payment);
        assertThat(Driver.readColumn(parquet, payment)).isEqualTo(values);
        assertThat(DuckDb.query("SELECT v.cash IS NULL FROM " + DuckDb.table(file)))
                .containsExactly(List.of(true), List.of(false), List.of(true));
    }

    @Test
    void footerHoldsNoDefaultsOrComments() throws IOException {
        RowType type = RowType.of(Field.required("v", Scalar.UUID).with(new Trait.Comment("internal remark")));
        Driver.write(parquet, type, PlainAvro.randomData(1).maps(type, 1));
        assertThat(ParquetJava.footer(file).key_value_metadata)
                .hasSize(2)
                .noneMatch(pair -> pair.value.contains("remark"));
    }

    @Test
    void whatParquetCannotHoldIsRefusedBeforeWriting() {
        assertThatThrownBy(() -> parquet.check(RowType.of()))
                .isInstanceOf(ValidationException.class)
                .hasMessageContaining("at least one column");
        assertThatThrownBy(() -> parquet.check(RowType.of(TEXT.field(0), TEXT.field(0))))
                .hasMessageContaining("two columns are named \"v\"");
        assertThatThrownBy(() -> Parquet.file(file + ".gz").check(TEXT)).hasMessageContaining("compression(codec)");
        assertThatThrownBy(() -> parquet.rowGroupRows(0)).isInstanceOf(ValidationException.class);
    }
}
