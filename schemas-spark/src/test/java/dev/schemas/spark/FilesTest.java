package dev.schemas.spark;

import static dev.schemas.Exprs.*;
import static dev.schemas.spark.SaleSchema.SALE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.Progress;
import dev.schemas.Report;
import dev.schemas.buckets.Buckets;
import dev.schemas.csv.Csv;
import dev.schemas.error.JobException;
import dev.schemas.error.ValidationException;
import dev.schemas.file.FileSink;
import dev.schemas.file.Locations;
import dev.schemas.io.Sink;
import dev.schemas.parquet.Parquet;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tasks read and write files, and an attempt that fails leaves nothing. */
class FilesTest {
    /** The tasks of a local session share this process. */
    private static final Set<Object> SEEN = ConcurrentHashMap.newKeySet();

    @TempDir
    Path folder;

    private Flow<Sale> sales;
    private final Job job = Job.create().on(Sessions.smallTasks());

    @BeforeEach
    void write() throws IOException {
        sales = Sale.files(folder.resolve("in"), Map.of());
        SEEN.clear();
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "jsonl", "parquet"})
    void oneLargeFileIsReadByManyTasks(String extension) {
        Path file = folder.resolve("large." + extension);
        Flow<Sale> many =
                sales.flatMap(SALE, sale -> Collections.nCopies(250, sale)).set(SALE.id, rowNumber());
        many.write(
                extension.equals("parquet") ? Parquet.file(file).rowGroupRows(20_000) : FileSink.of(file.toString()));

        Flow<Sale> read = Flow.read(file, SALE).mapBatches(SALE, batch -> {
            SEEN.add(org.apache.spark.TaskContext.getPartitionId());
            return batch;
        });

        assertThat(Job.create().on(Sessions.smallTasks().taskBytes(200_000)).toList(read))
                .isEqualTo(many.toList());
        assertThat(SEEN).hasSizeGreaterThan(2);
    }

    @Test
    void severalSinksAreFedByOneRead() throws IOException {
        Flow<Sale> watched = sales.filter(sale -> SEEN.add(sale.id()));
        String buckets = folder.resolve("buckets").toString();

        job.write(watched, folder.resolve("all.csv.gz"))
                .write(watched, folder.resolve("all.avro"))
                .write(watched, Parquet.dataset(folder.resolve("plain")))
                .write(watched, Csv.dataset(folder.resolve("by-shop")).partitionBy(SALE.shop))
                .write(watched, Buckets.sink(buckets, 4))
                .run();

        List<Sale> all = sales.toList();
        for (String inOrder : List.of("all.csv.gz", "all.avro", "plain")) {
            assertThat(Flow.read(folder.resolve(inOrder), SALE).toList()).isEqualTo(all);
        }
        assertThat(job.toList(Flow.read(folder.resolve("by-shop"), SALE).sortBy(SALE.id.asc())))
                .isEqualTo(all);
        assertThat(Buckets.open(buckets).rows().as(SALE).toList()).containsExactlyInAnyOrderElementsOf(all);
        assertThat(folder.resolve("plain").toFile().list()).hasSize(5);
        assertThat(hidden()).isEmpty();
    }

    @Test
    void aTaskThatFailsHalfwayAndIsRetriedDuplicatesNothing() throws IOException {
        Flow<Sale> bad = Sale.files(folder.resolve("bad"), Map.of(61, "61,s1,many,"));
        for (Sink sink :
                List.of(FileSink.of(folder.resolve("one.csv").toString()), Parquet.dataset(folder.resolve("many")))) {
            SEEN.clear();
            Flow<Sale> flow = (sink instanceof FileSink
                            ? bad.add("f", SALE.discount.fillForward()).as(SALE)
                            : bad)
                    .mapVectors(SALE.rowType(), batch -> List.of(batch.slice(0, 30), batch.slice(30, batch.size())))
                    .mapBatches(SALE, batch -> {
                        // Each first attempt has written one batch by now.
                        org.apache.spark.TaskContext task = org.apache.spark.TaskContext.get();
                        if (task.attemptNumber() == 0 && !SEEN.add(task.taskAttemptId())) {
                            throw new IllegalStateException("the disk is gone");
                        }
                        return batch.stream()
                                .map(row -> new Sale((Long) row.get("id"), "s", 1, Optional.empty()))
                                .toList();
                    });

            Report report =
                    job.rejects(folder.resolve("rejects.csv")).write(flow, sink).run();

            assertThat(SEEN).isNotEmpty();
            assertThat(Flow.read(sink.name(), SALE).stream().map(Sale::id))
                    .isEqualTo(LongStream.range(0, 300)
                            .filter(id -> id != 61)
                            .boxed()
                            .toList());
            assertThat(List.of(report.rowsRead(), report.rowsRejected(), report.rowsWritten()))
                    .containsExactly(300L, 1L, 299L);
            assertThat(Flow.read(folder.resolve("rejects.csv")).count()).isEqualTo(1);
            assertThat(hidden()).isEmpty();
        }
    }

    @Test
    void aTaskThatKeepsFailingFailsTheJobWithItsOwnErrorAndCommitsNoSink() throws IOException {
        Flow<Sale> failing = sales.mapBatches(SALE, batch -> batch.get(0).id() == 120 ? null : batch);

        assertThatThrownBy(job.write(sales, folder.resolve("first.csv"))
                        .write(failing, Parquet.dataset(folder.resolve("second")))::run)
                .isInstanceOf(JobException.class)
                .hasMessageStartingWith("mapBatches: for the batch at");

        assertThat(folder.toFile().list()).containsExactly("in");
    }

    @Test
    void cancellingStopsTheTasksAndLeavesNothing() {
        Flow<Sale> endless = sales.mapVectors(
                        SALE.rowType(),
                        batch -> () -> Stream.generate(() -> {
                                    SEEN.add("running");
                                    LockSupport.parkNanos(1_000_000);
                                    return batch;
                                })
                                .iterator())
                .as(SALE);
        List<Progress> told = new ArrayList<>();

        assertThatThrownBy(job.onProgress(told::add)
                        .cancelWhen(() -> !SEEN.isEmpty() && told.size() > 2)
                        .write(endless, Csv.dataset(folder.resolve("out")))::run)
                .isInstanceOf(JobException.class)
                .hasMessageContaining("cancelled");

        assertThat(folder.toFile().list()).containsExactly("in");
        assertThat(job.count(sales)).isEqualTo(300);
    }

    @Test
    void streamsOfTheDriverAreRefusedBeforeAnyRowIsRead() {
        Flow<Sale> watched = sales.filter(sale -> SEEN.add(sale.id()));
        String out = Locations.of(new ByteArrayOutputStream(), "csv");
        String in =
                Locations.of(new ByteArrayInputStream("id,shop,quantity,discount\n1,s,1,\n".getBytes(UTF_8)), "csv");

        assertThatThrownBy(job.write(watched, folder.resolve("a.csv")).write(watched, out)::run)
                .isInstanceOf(ValidationException.class)
                .hasMessageContaining("job.collect(flow).write(sink)");
        assertThatThrownBy(() -> job.count(Flow.read(in, SALE)))
                .isInstanceOf(ValidationException.class)
                .hasMessageContaining("a stream of this process");
        assertThat(SEEN).isEmpty();
        assertThat(folder.toFile().list()).containsExactly("in");
    }

    private List<Path> hidden() throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(path -> path.getFileName().toString().startsWith("."))
                    .toList();
        }
    }
}
