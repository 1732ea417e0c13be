package dev.schemas.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.schemas.batch.Batch;
import dev.schemas.batch.Rejects;
import dev.schemas.io.ScanRequest;
import dev.schemas.testing.Corpus;
import dev.schemas.testing.Driver;
import dev.schemas.testing.Plain;
import dev.schemas.testing.PlainAvro;
import dev.schemas.type.RowType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CorpusTest {
    /** DuckDB takes this file's largest timestamp for infinity. */
    private static final String NANOS = "int64_timestamps_nano.parquet";

    @TempDir
    Path folder;

    static List<String> files() throws IOException {
        Path root = Corpus.path("parquet");
        try (Stream<Path> paths = Files.walk(root)) {
            return paths.map(path -> root.relativize(path).toString())
                    .filter(name -> name.endsWith(".parquet"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("files")
    void readsAsDuckDbDoesAndAgainAfterRewriting(String name) throws Exception {
        Path original = Corpus.path("parquet/" + name);
        RowType type = Parquet.file(original).discover();
        List<Batch> batches = Driver.readBatches(Parquet.file(original), ScanRequest.all(type), Rejects.THROW);
        List<Object> expected = expected(name, type);
        assertThat(Plain.rows(type, Driver.read(Parquet.file(original)))).isEqualTo(expected);

        Path rewritten = folder.resolve("rewritten.parquet");
        Driver.write(Parquet.file(rewritten), type, batches, Driver.Context.of(2));
        assertThat(
                        name.endsWith(NANOS)
                                ? PlainAvro.rows(type, ParquetJava.read(rewritten))
                                : DuckDb.read(rewritten, type))
                .isEqualTo(expected);
        assertThat(Parquet.file(rewritten).discover()).isEqualTo(type);
        assertThat(Plain.rows(type, Driver.read(Parquet.file(rewritten)))).isEqualTo(expected);
    }

    private static List<Object> expected(String name, RowType type) throws Exception {
        Path file = Corpus.path("parquet/" + name);
        if (name.endsWith("map_no_value.parquet")) {
            // Neither DuckDB nor parquet-avro reads a map without values; these are the rows that pyarrow gives.
            return Stream.of(List.of("1", "2", "3"), List.of("4", "5", "6"), List.of("7", "8", "9"))
                    .<Object>map(keys -> List.of(
                            keys.stream().map(key -> Arrays.asList(key, null)).toList(), keys, keys))
                    .toList();
        }
        List<Object> rows = new ArrayList<>(
                name.endsWith(NANOS) ? PlainAvro.rows(type, ParquetJava.read(file)) : DuckDb.read(file, type));
        if (name.endsWith("hive2_pre_gregorian.parquet")) {
            // DuckDB does not know Hive's calendar, in which the day before 1582-10-15 is 1582-10-04.
            rows.set(0, List.of("-141438"));
        }
        if (name.endsWith("int96_from_spark.parquet")) {
            // DuckDB overflows on the last row; this is the value that the file's authors gave Spark.
            rows.set(5, List.of("9089380393200000000"));
        }
        return rows;
    }
}
