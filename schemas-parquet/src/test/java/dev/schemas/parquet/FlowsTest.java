package dev.schemas.parquet;

import static dev.schemas.testing.OrderSchema.ORDER;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.Report;
import dev.schemas.Row;
import dev.schemas.avro.Avro;
import dev.schemas.file.Locations;
import dev.schemas.testing.Order;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FlowsTest {
    @TempDir
    Path folder;

    @Test
    void anyNumberOfThreadsWritesTheSameBytesAndReadsTheSameRecords() throws Exception {
        List<Order> orders = Order.sample(120_000);
        Path first = folder.resolve("first.parquet");
        Flow.of(ORDER, orders).write(first);
        assertThat(Job.create().threads(4).toList(Flow.read(first, ORDER))).isEqualTo(orders);
        assertThat(DuckDb.query("SELECT count(*), sum(len(lines))::BIGINT FROM " + DuckDb.table(first)))
                .containsExactly(List.of(120_000L, 120_000L));

        for (int threads : new int[] {1, 4}) {
            Job.create()
                    .threads(threads)
                    .write(Flow.read(first, ORDER), Parquet.file(folder.resolve(threads + ".parquet")))
                    .run();
        }
        assertThat(Files.mismatch(folder.resolve("1.parquet"), folder.resolve("4.parquet")))
                .isEqualTo(-1);
    }

    @Test
    void aRowGroupWhosePagesOutgrowTheBudgetGoesThroughDisk() throws Exception {
        Path file = folder.resolve("wide.parquet");
        String columns = IntStream.range(0, 40)
                .mapToObj(n -> "(hash(i, " + n + ") >> 1)::BIGINT AS c" + n)
                .collect(Collectors.joining(", "));
        DuckDb.copy(
                "SELECT i, 'name ' || i % 7 AS name, " + columns
                        + ", if(i % 3 = 0, NULL, [{'a': i}]) AS list, if(i = 41000, TIME '24:00:00', TIME '12:00:00') AS clock FROM range(50000) t(i)",
                file,
                "");
        Job small = Job.create().memory(8 << 20);
        for (String name : List.of("ample", "small")) {
            Report report = (name.equals("small") ? small : Job.create())
                    .rejects(folder.resolve(name + ".csv"))
                    .write(Flow.read(file), folder.resolve(name + ".parquet"))
                    .run();
            assertThat(report.spilledBytes() > 0).isEqualTo(name.equals("small"));
        }
        String checksum = "SELECT count(*), sum(hash(*COLUMNS(* EXCLUDE clock)))::TEXT FROM ";
        assertThat(DuckDb.query(checksum + DuckDb.table(folder.resolve("small.parquet"))))
                .isEqualTo(DuckDb.query(checksum + DuckDb.table(file) + " WHERE i <> 41000"));
        assertThat(folder.resolve("small.csv"))
                .hasSameTextualContentAs(folder.resolve("ample.csv"))
                .content()
                .contains("41001");
    }

    @Test
    void filterSkipsRowGroups() {
        Path file = folder.resolve("orders.parquet");
        Flow.of(ORDER, Order.sample(1000)).write(Parquet.file(file).rowGroupRows(100));
        Report report = Flow.read(file, ORDER).filter(ORDER.id.ge(850)).write(folder.resolve("late.avro"));
        assertThat(report.rowsRead()).isEqualTo(200);
        assertThat(report.rowsWritten()).isEqualTo(150);
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "avro"})
    void streamsCarryWholeFiles(String format) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Flow.of(ORDER, Order.sample(50)).write(Locations.of(out, format));
        assertThat(Flow.read(Locations.of(new ByteArrayInputStream(out.toByteArray()), format), ORDER)
                        .toList())
                .isEqualTo(Order.sample(50));
    }

    @Test
    void parquetAvroWritesOurRecordsThroughTheBridge() throws IOException {
        Path file = folder.resolve("theirs.parquet");
        ParquetJava.write(file, Avro.bridge(ORDER).toGeneric(Order.sample(50)), options -> {});
        assertThat(Flow.read(file, ORDER).toList()).isEqualTo(Order.sample(50));
        assertThat(Avro.bridge(ORDER).fromGeneric(ParquetJava.readWithDefaults(file)))
                .isEqualTo(Order.sample(50));
    }

    @Test
    void parquetAvroReadsOurRecordsThroughTheBridge() throws IOException {
        Path file = folder.resolve("ours.parquet");
        Flow.of(ORDER, Order.sample(50)).write(file);
        assertThat(Avro.bridge(ORDER).fromGeneric(ParquetJava.readWithDefaults(file)))
                .isEqualTo(Order.sample(50));
        assertThat(Avro.bridge(ORDER).fromGeneric(ParquetJava.read(file))).isEqualTo(Order.sample(50));
    }

    @Test
    void avroDatasetTakesItsFormatsOptions(@TempDir Path dataset) throws IOException {
        RowType type = RowType.of(Field.required("id", Scalar.INT64), Field.required("shop", Scalar.TEXT));
        List<Row> rows = List.of(Row.of(type, 1L, "Ulm"));
        Flow.of(type, rows)
                .write(Avro.file(dataset)
                        .compression(Avro.Codec.BZIP2)
                        .asDataset()
                        .partitionBy("shop"));

        try (Stream<Path> files = Files.list(dataset.resolve("shop=Ulm"))) {
            assertThat(files)
                    .singleElement()
                    .satisfies(file -> assertThat(file).content(ISO_8859_1).contains("bzip2"));
        }
        assertThat(Flow.read(Avro.dataset(dataset), type).toList()).isEqualTo(rows);
    }
}
