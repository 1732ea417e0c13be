package dev.schemas.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.parquet.format.Encoding.PLAIN;
import static org.apache.parquet.format.Encoding.RLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.error.DataException;
import dev.schemas.parquet.internal.layout.Physical;
import dev.schemas.testing.Driver;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.NanoSeconds;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each kind of damage is named by the decoder that meets it. The files have one column, one row and no checksums. */
class DamagedPagesTest {
    private static final String SEVEN = "0700000000000000";

    private final SchemaElement column =
            new SchemaElement("v").setType(Physical.INT64.thrift()).setRepetition_type(FieldRepetitionType.REQUIRED);
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private int entries = 1;
    private Path file;

    @BeforeEach
    void start(@TempDir Path folder) {
        file = folder.resolve("in.parquet");
        out.writeBytes("PAR1".getBytes(UTF_8));
    }

    @ParameterizedTest
    @CsvSource({"DATA_PAGE", "DATA_PAGE_V2", "DICTIONARY_PAGE"})
    void pageWithoutTheHeaderOfItsKind(PageType type) throws IOException {
        page(type, SEVEN, header -> {});
        assertRefused("does not say what it holds");
    }

    @ParameterizedTest
    @CsvSource({
        "RLE, 0200, fewer levels",
        "RLE, 090000000201, fewer levels",
        "RLE, ffffffff0201, fewer levels",
        "BIT_PACKED, '', fewer levels",
        "RLE, 020000000221, more than 1 bits"
    })
    void levelsThatDoNotFit(Encoding levels, String body, String message) throws IOException {
        column.setRepetition_type(FieldRepetitionType.OPTIONAL);
        page(PageType.DATA_PAGE, body, header -> header.setData_page_header(new DataPageHeader(1, PLAIN, levels, RLE)));
        assertRefused(message);
    }

    @ParameterizedTest
    @CsvSource({"9, 0", "-1, 2", "2147483647, 2147483647"})
    void levelsOfVersionTwoOutsideTheirPage(int definitions, int repetitions) throws IOException {
        page(
                PageType.DATA_PAGE_V2,
                SEVEN,
                header ->
                        header.setData_page_header_v2(new DataPageHeaderV2(1, 0, 1, PLAIN, definitions, repetitions)));
        assertRefused("fewer levels");
    }

    @ParameterizedTest
    @CsvSource({"INT64", "DOUBLE"})
    void indexPastADictionaryOfNumbers(Physical type) throws IOException {
        column.setType(type.thrift());
        page(
                PageType.DICTIONARY_PAGE,
                SEVEN,
                header -> header.setDictionary_page_header(new DictionaryPageHeader(1, PLAIN)));
        values(Encoding.RLE_DICTIONARY, "010201");
        assertRefused("past the end of its dictionary");
    }

    @ParameterizedTest
    @CsvSource({"0801020000410000", "080102000008", "0701020000", "080102ffffffffffffffffffffff"})
    void deltasThatContradictTheirHeader(String body) throws IOException {
        values(Encoding.DELTA_BINARY_PACKED, body);
        assertRefused("deltas");
    }

    @Test
    void soundDeltasOfEveryWidthAreRead() throws IOException {
        Random random = new Random(1);
        List<Long> numbers = LongStream.range(0, 64 * 128 + 5)
                .mapToObj(i -> random.nextLong() >> (i / 128))
                .toList();
        Parquet deltas = ParquetJava.write(
                file,
                "required int64 v;",
                numbers.size(),
                (row, i) -> row.add("v", numbers.get(i)),
                options -> options.withWriterVersion(WriterVersion.PARQUET_2_0).withDictionaryEncoding(false));
        assertThat(ParquetJava.footer(file).row_groups.get(0).columns.get(0).meta_data.encodings)
                .contains(Encoding.DELTA_BINARY_PACKED);
        assertThat(Driver.readColumn(deltas, Scalar.INT64)).isEqualTo(numbers);
    }

    @Test
    void columnThatBeginsInTheMiddleOfARowLosesNoValueInSilence() throws IOException {
        column.setRepetition_type(FieldRepetitionType.REPEATED);
        entries = 2;
        values(PLAIN, "020000000301" + "020000000401" + SEVEN + SEVEN);
        assertRefused("middle of a row");
    }

    @Test
    void repetitionDeeperThanTheSchema() throws IOException {
        column.setRepetition_type(FieldRepetitionType.REPEATED);
        entries = 2;
        values(PLAIN, "0400000002000203" + "020000000402" + SEVEN + SEVEN);
        SchemaElement group =
                new SchemaElement("g").setNum_children(1).setRepetition_type(FieldRepetitionType.REPEATED);
        assertRefused("levels that its schema does not allow", footer -> footer.schema.add(1, group));
    }

    @Test
    void innerListWithMoreEntriesThanItsNeighbour() throws IOException {
        Parquet parquet = ParquetJava.write(
                file,
                "repeated group g { required int32 a; repeated int32 b; }",
                2,
                (row, i) -> IntStream.rangeClosed(0, i)
                        .forEach(n -> row.addGroup("g").append("a", n).append("b", n)),
                options -> options.withRowGroupRowCountLimit(1));
        ParquetJava.changeFooter(
                file,
                footer -> footer.row_groups
                        .get(0)
                        .columns
                        .set(1, footer.row_groups.get(1).columns.get(1)));
        assertThatThrownBy(() -> Driver.read(parquet)).hasMessageContaining("disagree about their lists");
    }

    @Test
    void columnWithoutItsDescription() throws IOException {
        values(PLAIN, SEVEN);
        assertRefused(
                "does not describe the column",
                footer -> footer.row_groups.get(0).columns.get(0).unsetMeta_data());
    }

    @Test
    void rowGroupWithoutTheColumnThatIsSampled() throws IOException {
        column.setType(Physical.INT96.thrift());
        assertRefused(
                "does not match the schema",
                footer -> footer.row_groups.get(0).columns.clear());
    }

    @Test
    void rowCountsThatOverflow() throws IOException {
        assertRefused(
                "a row group claims",
                footer -> footer.addToRow_groups(footer.row_groups.get(0).setNum_rows(Long.MAX_VALUE)));
    }

    @Test
    void earliestTimeThatSparksOldZoneRulesMoveOutOfRange() throws IOException {
        column.setLogicalType(LogicalType.TIMESTAMP(new TimestampType(true, TimeUnit.NANOS(new NanoSeconds()))));
        values(PLAIN, "0000000000000080");
        assertRefused(
                "1678 to 2261",
                footer -> footer.setKey_value_metadata(List.of(
                        new KeyValue("org.apache.spark.version").setValue("2.4.8"),
                        new KeyValue("org.apache.spark.timeZone").setValue("America/Los_Angeles"))));
    }

    @Test
    void unknownZoneOfAClockTime() throws IOException {
        column.setType(Physical.INT96.thrift());
        values(PLAIN, SEVEN + "8c3d2500");
        Parquet parquet =
                end(footer -> footer.addToKey_value_metadata(new KeyValue("writer.time.zone").setValue("Mars")));
        assertThatThrownBy(() -> Driver.readColumn(parquet, TimeType.DATE_TIME))
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll(file.toString(), "\"Mars\"");
    }

    private void values(Encoding encoding, String body) throws IOException {
        page(
                PageType.DATA_PAGE,
                body,
                header -> header.setData_page_header(new DataPageHeader(entries, encoding, RLE, RLE)));
    }

    private void page(PageType type, String hex, Consumer<PageHeader> change) throws IOException {
        PageHeader header = new PageHeader(type, hex.length() / 2, hex.length() / 2);
        change.accept(header);
        Util.writePageHeader(header, out);
        out.write(HexFormat.of().parseHex(hex));
    }

    private Parquet end(Consumer<FileMetaData> change) throws IOException {
        int end = out.size();
        ColumnMetaData chunk = new ColumnMetaData(
                column.type, List.of(), List.of("v"), CompressionCodec.UNCOMPRESSED, entries, end - 4, end - 4, 4);
        RowGroup group = new RowGroup(List.of(new ColumnChunk(0).setMeta_data(chunk)), end - 4, 1);
        FileMetaData footer = new FileMetaData(
                        1, List.of(new SchemaElement("m").setNum_children(1), column), 1, List.of(group))
                .deepCopy();
        change.accept(footer);
        Util.writeFileMetaData(footer, out);
        out.write(ByteBuffer.allocate(8)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(out.size() - end)
                .put("PAR1".getBytes(UTF_8))
                .array());
        return Parquet.file(Files.write(file, out.toByteArray()));
    }

    private void assertRefused(String message) throws IOException {
        assertRefused(message, footer -> {});
    }

    private void assertRefused(String message, Consumer<FileMetaData> change) throws IOException {
        Parquet parquet = end(change);
        assertThatThrownBy(() -> Driver.read(parquet))
                .isInstanceOf(DataException.class)
                .hasMessageStartingWith(file.toString())
                .hasMessageContaining(message);
    }
}
