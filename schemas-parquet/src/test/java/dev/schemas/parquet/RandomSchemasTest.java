package dev.schemas.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.schemas.testing.Driver;
import dev.schemas.testing.Plain;
import dev.schemas.testing.PlainAvro;
import dev.schemas.testing.RandomData;
import dev.schemas.type.RowType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.avro.generic.GenericRecord;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RandomSchemasTest {
    private static final List<CompressionCodecName> THEIR_CODECS = List.of(
            CompressionCodecName.UNCOMPRESSED,
            CompressionCodecName.SNAPPY,
            CompressionCodecName.GZIP,
            CompressionCodecName.ZSTD,
            CompressionCodecName.LZ4_RAW);

    @TempDir
    Path folder;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("seeds", 30));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void parquetAvroReadsOurFilesAndWeReadItsOwn(int seed) throws IOException {
        RandomData data = PlainAvro.randomData(seed);
        RowType type = seed < 4 ? data.everyFlatType() : data.rowType(3);
        List<Object> rows = data.maps(type, seed % 10 == 9 ? 5000 : 1 + seed * 37 % 400);
        List<Object> expected = Plain.rows(type, rows);

        Path ours = writeOurs(seed, type, rows);
        List<GenericRecord> records = ParquetJava.read(ours);
        assertThat(PlainAvro.rows(type, records)).isEqualTo(expected);
        assertThat(Parquet.file(ours).discover()).isEqualTo(type);
        assertThat(Plain.rows(type, Driver.read(Parquet.file(ours)))).isEqualTo(expected);

        Path theirs = folder.resolve("theirs.parquet");
        ParquetJava.write(
                theirs,
                records,
                options -> options.withWriterVersion(
                                seed % 2 == 0 ? WriterVersion.PARQUET_1_0 : WriterVersion.PARQUET_2_0)
                        .withCompressionCodec(THEIR_CODECS.get(seed % THEIR_CODECS.size()))
                        .withDictionaryEncoding(seed % 3 > 0)
                        .withByteStreamSplitEncoding(seed % 4 == 3)
                        .withDictionaryPageSize(600)
                        .withPageRowCountLimit(7 + seed * 11));
        assertThat(Plain.rows(type, Driver.read(Parquet.file(theirs), type))).isEqualTo(expected);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void duckDbReadsOurFilesAndWeReadItsOwn(int seed) throws Exception {
        RandomData data = new RandomData(-1 - seed);
        RowType type = seed < 4 ? data.everyFlatType() : data.rowType(3);
        List<Object> rows = data.maps(type, 1 + seed * 53 % 600);
        List<Object> expected = Plain.rows(type, rows);

        Path ours = writeOurs(seed, type, rows);
        assertThat(DuckDb.read(ours, type)).isEqualTo(expected);
        if (seed < 4) {
            assertThat(PlainAvro.rows(type, ParquetJava.read(ours))).isEqualTo(expected);
        }

        Path theirs = folder.resolve("theirs.parquet");
        DuckDb.copy(
                "FROM " + DuckDb.table(ours), theirs, seed % 2 == 0 ? "" : ", PARQUET_VERSION V2, COMPRESSION zstd");
        assertThat(Plain.rows(type, Driver.read(Parquet.file(theirs), type))).isEqualTo(expected);
    }

    private Path writeOurs(int seed, RowType type, List<Object> rows) throws IOException {
        Path file = folder.resolve("ours.parquet");
        Parquet sink = Parquet.file(file)
                .compression(Parquet.Codec.values()[seed % 4])
                .rowGroupRows(seed % 3 == 1 ? 150 : 100_000);
        Driver.write(sink, type, Driver.batches(type, rows, 1 + seed * 7), Driver.Context.of(1 + seed % 2));
        return file;
    }
}
