package dev.schemas.parquet;

import static dev.schemas.testing.Driver.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.batch.Batch;
import dev.schemas.batch.Rejects;
import dev.schemas.error.BadRow;
import dev.schemas.error.DataException;
import dev.schemas.file.FileSource;
import dev.schemas.io.Scan;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.SplitReader;
import dev.schemas.testing.Driver;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import dev.schemas.vector.DictionaryVector;
import dev.schemas.vector.MapVector;
import dev.schemas.vector.Values;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReadingTest {
    @TempDir
    Path folder;

    private Path file;

    @BeforeEach
    void nameFile() {
        file = folder.resolve("in.parquet");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void hugeRowGroupIsCutIntoChunksThatDecodeInAnyOrder(boolean offsetIndex) throws IOException {
        int rows = 250_000;
        Parquet source = ParquetJava.write(
                file,
                "required int64 id; optional binary tag (STRING); repeated int32 parts;",
                rows,
                (row, i) -> {
                    row.add("id", (long) i);
                    if (i % 3 > 0) {
                        row.add("tag", "t" + i % 11);
                    }
                    IntStream.range(0, i % 4).forEach(part -> row.add("parts", i + part));
                },
                options -> options.withPageRowCountLimit(7000).withPageSize(30_000));
        if (!offsetIndex) {
            ParquetJava.changeFooter(
                    file, footer -> footer.row_groups.get(0).columns.forEach(ColumnChunk::unsetOffset_index_offset));
        }
        Scan scan = source.plan(ScanRequest.all(source.discover()));
        assertThat(scan.splits()).hasSize(1);
        try (SplitReader reader = scan.splits().get(0).open(Driver.Context.of(2))) {
            assertThat(Arrays.asList(reader.next(), reader.next(), reader.next()))
                    .doesNotContainNull();
        }
        assertThat(Driver.read(source))
                .isEqualTo(IntStream.range(0, rows)
                        .mapToObj(i -> row(
                                "id",
                                (long) i,
                                "tag",
                                i % 3 > 0 ? "t" + i % 11 : null,
                                "parts",
                                IntStream.range(i, i + i % 4).boxed().toList()))
                        .toList());
    }

    @Test
    void textStaysIndexesIntoOneDictionary() throws IOException {
        Parquet source =
                ParquetJava.write(file, "required binary v (STRING);", 10_000, (row, i) -> row.add("v", "t" + i % 5));
        List<Batch> batches = Driver.readBatches(source, ScanRequest.all(source.discover()), Rejects.THROW);
        assertThat(batches).hasSize(3);
        assertThat(batches.stream()
                        .map(batch -> ((DictionaryVector) batch.column(0)).dictionary())
                        .distinct())
                .hasSize(1);
    }

    @Test
    void longValuesFromADictionaryMakeShortBatches() throws IOException {
        String document = "x".repeat(100_000);
        Parquet source =
                ParquetJava.write(file, "required binary v (STRING);", 100, (row, i) -> row.add("v", document));
        assertThat(Driver.readBatches(source, ScanRequest.all(source.discover()), Rejects.THROW))
                .hasSize(10);
    }

    @Test
    void columnsThatAreNotUsedAreNotRead() throws IOException {
        Parquet source = ParquetJava.write(
                file,
                "required int32 a; required int32 b; required group s { required int32 x; required int32 y; }",
                1,
                (row, i) -> row.append("a", 1)
                        .append("b", 2)
                        .addGroup("s")
                        .append("x", 3)
                        .append("y", 4));
        ParquetJava.changeFooter(
                file,
                footer -> Stream.of(1, 2)
                        .forEach(i -> footer.row_groups
                                .get(0)
                                .columns
                                .get(i)
                                .meta_data
                                .setCodec(CompressionCodec.LZO)));
        RowType type = RowType.of(
                Field.required("a", Scalar.INT32),
                Field.required("b", Scalar.INT64),
                Field.required("s", RowType.of(Field.required("y", Scalar.INT32))));
        assertThat(Driver.read(source, new ScanRequest(type, Set.of(0, 2), List.of()), Rejects.THROW))
                .containsExactly(row("a", 1, "b", null, "s", row("y", 4)));
        assertThat(Driver.read(source, new ScanRequest(type, Set.of(), List.of()), Rejects.THROW))
                .hasSize(1);
        assertThatThrownBy(() -> Driver.read(source, type))
                .hasMessageContaining("column \"b\": LZO compression is not supported");
    }

    @Test
    void filesOfDifferentVersionsReadTogether() throws IOException {
        ParquetJava.write(
                folder.resolve("1.parquet"),
                "required int32 ID; required binary gone;",
                1,
                (row, i) -> row.append("ID", 1).append("gone", "x"));
        ParquetJava.write(
                folder.resolve("2.parquet"),
                "optional binary country; required int64 id;",
                1,
                (row, i) -> row.append("id", 2L).append("country", "NA"));
        RowType type = RowType.of(
                Field.required("id", Scalar.INT64),
                Field.required("country", Scalar.TEXT).with(new Trait.Default("??")));
        assertThat(Driver.read(new FileSource(folder.toString(), null), type))
                .containsExactly(row("id", 1L, "country", "??"), row("id", 2L, "country", "NA"));
    }

    @Test
    void splitsAndOptionsAreSerializable() throws Exception {
        Driver.writeColumn(Parquet.file(file), new ListType(Scalar.INT32, false), List.of(List.of(4, 2)));
        Parquet source = Driver.serialized(Parquet.file(file).maxDepth(5));
        Scan scan = Driver.serialized(source.plan(ScanRequest.all(source.discover())));
        try (SplitReader reader = scan.splits().get(0).open(Driver.Context.of(1))) {
            assertThat(reader.next()
                            .next(Rejects.THROW)
                            .column(0)
                            .asLists()
                            .elements()
                            .asLongs()
                            .values())
                    .containsExactly(4, 2);
        }
    }

    @Test
    void overwritingOneBinaryValueLeavesItsEqualsAlone() throws IOException {
        byte[][] values = {{9, 9}, {4}, {9, 9}};
        List<Object> read = Driver.readColumn(
                ParquetJava.write(
                        file,
                        "required binary v;",
                        30,
                        (row, i) -> row.add("v", Binary.fromConstantByteArray(values[i % 3]))),
                Scalar.BINARY);
        Arrays.fill((byte[]) read.get(0), (byte) 0);
        assertThat((byte[]) read.get(2)).containsExactly(9, 9);
    }

    @Test
    void listsOfPlainUuidsKeepTheirOwnElements() throws IOException {
        Parquet source = ParquetJava.write(
                file,
                "required group v (LIST) { repeated group list { required fixed_len_byte_array(16) element (UUID); } }",
                3,
                (row, i) -> {
                    Group list = row.addGroup("v");
                    for (long n : new long[] {2L * i, 2L * i + 1}) {
                        list.addGroup("list")
                                .add(
                                        "element",
                                        Binary.fromConstantByteArray(ByteBuffer.allocate(16)
                                                .putLong(-n)
                                                .putLong(n)
                                                .array()));
                    }
                },
                options -> options.withDictionaryEncoding(false));
        assertThat(Driver.readColumn(source, new ListType(Scalar.UUID, false)))
                .isEqualTo(LongStream.of(0, 2, 4)
                        .mapToObj(n -> List.of(new UUID(-n, n), new UUID(-n - 1, n + 1)))
                        .toList());
    }

    @Test
    void declaredWidthCountsAndNotTheFiles() throws IOException {
        Parquet source = ParquetJava.write(
                file,
                "required int32 small (INTEGER(8, true)); required int32 v (INTEGER(16, true));",
                2,
                (row, i) -> row.append("small", i == 0 ? -128 : 127).append("v", 300));
        assertThat(Driver.readColumn(source, Field.required("small", Scalar.INT32)))
                .containsExactly(-128, 127);
        assertThat(Driver.readColumn(source, Scalar.INT64)).containsExactly(300L, 300L);
        assertThatThrownBy(() -> Driver.readColumn(source, Scalar.INT8))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("row 1: column \"v\": \"300\"");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void textThatIsNotUtf8IsABadRowAtItsOwnAddress(boolean dictionary) throws IOException {
        // The two halves of one character lie in neighbouring values.
        byte[][] values = {{'a'}, {(byte) 0xC3}, {(byte) 0xA9}};
        Parquet source = ParquetJava.write(
                file,
                "repeated binary v (STRING);",
                50,
                (row, i) -> {
                    for (int k = 0; k < (i == 40 ? 3 : i % 2); k++) {
                        row.add("v", Binary.fromConstantByteArray(values[k]));
                    }
                },
                options -> options.withDictionaryEncoding(dictionary));
        List<BadRow> bad = new ArrayList<>();
        assertThat(Driver.read(source, ScanRequest.all(source.discover()), (ordinal, row) -> bad.add(row)))
                .hasSize(49);
        assertThat(bad)
                .singleElement()
                .extracting(BadRow::message)
                .asString()
                .contains("row 41: column \"v\"", "UTF-8", "byte[]");
        assertThat(Driver.readColumn(source, new ListType(Scalar.BINARY, false)))
                .hasSize(50);
    }

    @Test
    void sensitiveValueStaysOutOfTheError() throws IOException {
        Parquet source = ParquetJava.write(
                file,
                "required group s { required int32 pin (INTEGER(8, true)); }",
                1,
                (row, i) -> row.addGroup("s").add("pin", 987654));
        Field secret = Field.required("s", RowType.of(Field.required("pin", Scalar.INT32)))
                .with(new Trait.Sensitive());
        assertThatThrownBy(() -> Driver.readColumn(source, secret)).hasMessageContaining("column \"s.pin\": \"***\"");
    }

    @Test
    void lastValueOfARepeatedMapKeyCounts() throws IOException {
        Parquet source = ParquetJava.write(
                file,
                "required group v (MAP) { repeated group key_value { required binary key (STRING); required int32 value; } }",
                2,
                (row, i) -> {
                    Group map = row.addGroup("v");
                    IntStream.range(0, i == 0 ? 3 : 40)
                            .forEach(n -> map.addGroup("key_value")
                                    .append("key", "k" + n % 2)
                                    .append("value", n));
                });
        MapVector maps = Driver.readBatches(source, ScanRequest.all(source.discover()), Rejects.THROW)
                .get(0)
                .column(0)
                .asMaps();
        assertThat(Values.toList(Scalar.INT32, maps.values())).containsExactly(1, 2, 38, 39);
    }

    @Test
    void oldListLayoutsHaveTheElementsThatTheFormatPrescribes() throws IOException {
        Parquet source = ParquetJava.write(file, """
                optional group a (LIST) { repeated int32 element; }
                optional group b (LIST) { repeated group element { required int32 x; required int32 y; } }
                optional group c (LIST) { repeated group array { required int32 x; } }
                optional group d (LIST) { repeated group d_tuple { required int32 x; } }
                optional group e (LIST) { repeated group bag { optional int32 array_element; } }
                optional group f (MAP_KEY_VALUE) { repeated group map { required int32 k; optional int32 v; } }
                """, 0, (row, i) -> {});
        assertThat(source.discover())
                .hasToString(
                        "{a: List<int>?, b: List<{x: int, y: int}>?, c: List<{x: int}>?, d: List<{x: int}>?, e: List<int?>?, f: Map<int, int?>?}");
    }

    @Test
    void decimalsOfAnyLengthAreExactOrRefused() throws IOException {
        BigInteger huge = BigInteger.TEN.pow(45).negate();
        Parquet source = ParquetJava.write(
                file,
                "required binary v (DECIMAL(50, 2)); required fixed_len_byte_array(20) padded (DECIMAL(4, 1));",
                2,
                (row, i) -> {
                    row.add("v", Binary.fromConstantByteArray((i == 0 ? huge : BigInteger.valueOf(150)).toByteArray()));
                    byte[] padded = new byte[20];
                    Arrays.fill(padded, (byte) -1);
                    padded[18] = (byte) (i == 0 ? -1 : 0x80);
                    row.add("padded", Binary.fromConstantByteArray(padded));
                });
        assertThat(Driver.readColumn(source, Scalar.TEXT))
                .containsExactly(new BigDecimal(huge, 2).toPlainString(), "1.50");
        List<BadRow> bad = new ArrayList<>();
        assertThat(Driver.read(
                        source,
                        ScanRequest.all(RowType.of(Field.required("padded", new DecimalType(4, 1)))),
                        (ordinal, row) -> bad.add(row)))
                .containsExactly(row("padded", new BigDecimal("-0.1")));
        assertThat(bad).singleElement().extracting(BadRow::rule).asString().contains("more digits");
    }

    @Test
    void typesFromTheFooterAreCheckedAgainstTheValues() throws IOException {
        Driver.writeColumn(Parquet.file(file), Scalar.UUID, List.of(new UUID(1, 2)));
        List<KeyValue> copied = ParquetJava.footer(file).key_value_metadata;
        Parquet source =
                ParquetJava.write(file, "optional binary v (STRING);", 1, (row, i) -> row.add("v", "plain text"));
        ParquetJava.changeFooter(file, footer -> footer.setKey_value_metadata(copied));
        assertThatThrownBy(() -> Driver.read(source))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("plain text");
        assertThat(Driver.readColumn(source, Scalar.TEXT)).containsExactly("plain text");
    }
}
