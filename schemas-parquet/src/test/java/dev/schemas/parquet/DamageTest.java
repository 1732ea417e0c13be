package dev.schemas.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.batch.Rejects;
import dev.schemas.error.DataException;
import dev.schemas.error.ValidationException;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.Split;
import dev.schemas.io.SplitReader;
import dev.schemas.testing.Driver;
import dev.schemas.testing.PlainAvro;
import dev.schemas.testing.RandomData;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.crypto.FileEncryptionProperties;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DamageTest {
    @TempDir
    Path folder;

    private Path file;
    private Parquet parquet;

    @BeforeEach
    void writeFile() throws IOException {
        file = folder.resolve("in.parquet");
        parquet = Parquet.file(file);
        Driver.writeColumn(parquet, Scalar.TEXT, List.of("first value", "second value"));
    }

    private void assertRefused(Parquet source, String... phrases) {
        assertThatThrownBy(() -> Driver.read(source))
                .isInstanceOf(DataException.class)
                .hasMessageStartingWith(file.toString())
                .hasMessageContainingAll(phrases);
    }

    @Test
    void otherFilesAreToldApart() throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        Files.write(file, Arrays.copyOf(bytes, bytes.length - 20));
        assertRefused(parquet, "cut off");
        Files.writeString(file, "id,name\n1,this is text\n");
        assertRefused(parquet, "not a Parquet file");
        Files.writeString(file, "");
        assertRefused(parquet, "empty");
    }

    @Test
    void changedByteFailsTheChecksum() throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        bytes[new String(bytes, StandardCharsets.ISO_8859_1).indexOf("first")] = 'F';
        Files.write(file, bytes);
        assertRefused(parquet, "column \"v\", from row 1", "checksum");
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 3, 1L << 40})
    void wrongRowCountNeitherLosesNorInventsRows(long rows) throws IOException {
        ParquetJava.changeFooter(
                file, footer -> footer.setNum_rows(rows).row_groups.get(0).setNum_rows(rows));
        assertThatThrownBy(() -> {
                    try (SplitReader reader = parquet.plan(ScanRequest.all(parquet.discover()))
                            .splits()
                            .get(0)
                            .open(Driver.Context.of(1))) {
                        reader.next().next(Rejects.THROW);
                    }
                })
                .isInstanceOf(DataException.class)
                .hasMessageContaining("as many rows");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void encryptionIsRefusedByName(boolean plainFooter) throws IOException {
        FileEncryptionProperties.Builder keys =
                FileEncryptionProperties.builder("sixteen byte key".getBytes(StandardCharsets.UTF_8));
        ParquetJava.write(
                file,
                "required int32 v;",
                1,
                (row, i) -> row.add("v", 1),
                options -> options.withEncryption((plainFooter ? keys.withPlaintextFooter() : keys).build()));
        assertRefused(parquet, "encryption is not supported");
    }

    @Test
    void claimedSizesAreCheckedBeforeAnythingIsAllocated() throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        Files.write(
                file,
                ByteBuffer.wrap(bytes.clone())
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .putInt(bytes.length - 8, 2_000_000_000)
                        .array());
        assertRefused(parquet, "footer claims 2000000000 bytes");

        // A footer whose schema claims two billion elements.
        Files.write(file, HexFormat.of().parseHex("50415231" + "150219fcffffffff07" + "09000000" + "50415231"));
        assertRefused(parquet, "footer cannot be parsed");

        for (int claimed : new int[] {200_000_000, 2_000_000_000}) {
            PageHeader header =
                    Util.readPageHeader(new ByteArrayInputStream(bytes, 4, 100)).setUncompressed_page_size(claimed);
            header.unsetCrc();
            ByteArrayOutputStream changed = new ByteArrayOutputStream();
            Util.writePageHeader(header, changed);
            Files.write(
                    file,
                    ByteBuffer.wrap(bytes.clone()).put(4, changed.toByteArray()).array());
            assertRefused(parquet, claimed < 1 << 28 ? "not of the size that it claims" : "maxPageBytes");
        }
    }

    @Test
    void limitsNameTheirOptions() throws IOException {
        assertRefused(parquet.maxCellBytes(11), "12 bytes", "maxCellBytes");
        Driver.writeColumn(parquet, new MapType(Scalar.INT32, Scalar.INT32, false), List.of());
        assertRefused(parquet.maxColumns(1), "maxColumns");
    }

    @Test
    void nestingStopsAtTwoHundredLevels() throws IOException {
        Type type = Scalar.INT32;
        Object value = 7;
        for (int level = 0; level < 200; level++) {
            type = new ListType(type, true);
            value = List.of(value);
        }
        Driver.writeColumn(parquet, type, List.of(value));
        assertThat(Driver.readColumn(parquet, type)).containsExactly(value);
        RowType deeper = RowType.of(Field.optional("v", new ListType(type, true)));
        assertThatThrownBy(() -> parquet.check(deeper))
                .isInstanceOf(ValidationException.class)
                .hasMessageContaining("maxDepth");

        SchemaElement group = new SchemaElement("g").setNum_children(1);
        ParquetJava.changeFooter(file, footer -> footer.schema.addAll(1, Collections.nCopies(100_000, group)));
        assertRefused(parquet, "the limit is 200", "maxDepth");
    }

    @Test
    void fileThatChangesAfterPlanningIsNoticed() throws IOException {
        Split split = parquet.plan(ScanRequest.all(parquet.discover())).splits().get(0);
        Driver.writeColumn(parquet, Scalar.TEXT, List.of("other"));
        assertThatThrownBy(() -> split.open(Driver.Context.of(1)))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("changed");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5})
    @Timeout(120)
    void randomDamageGivesRowsOrAnErrorOfOurs(int seed) throws IOException {
        RandomData data = PlainAvro.randomData(seed + 100);
        RowType type = new RowType(Stream.of(data.rowType(2), data.rowType(2))
                .flatMap(row -> row.fields().stream())
                .toList());
        Driver.write(parquet, type, data.maps(type, 40));
        ParquetJava.write(
                file,
                ParquetJava.read(file),
                options -> options.withPageWriteChecksumEnabled(false)
                        .withWriterVersion(WriterVersion.values()[seed % 2])
                        .withCompressionCodec(
                                seed < 4
                                        ? CompressionCodecName.UNCOMPRESSED
                                        : seed == 4 ? CompressionCodecName.SNAPPY : CompressionCodecName.ZSTD));
        byte[] sound = Files.readAllBytes(file);
        Random random = new Random(seed);
        int refused = 0;
        for (int round = 0; round < Integer.getInteger("rounds", 200); round++) {
            byte[] bytes = sound.clone();
            for (int i = random.nextInt(4); i >= 0; i--) {
                bytes[random.nextInt(bytes.length)] = (byte) (random.nextBoolean() ? random.nextInt() : -1);
            }
            Files.write(file, bytes);
            try {
                Driver.read(parquet);
            } catch (DataException | ValidationException e) {
                assertThat(e).hasMessageStartingWith(file.toString());
                refused++;
            }
        }
        assertThat(refused).isPositive();
    }
}
