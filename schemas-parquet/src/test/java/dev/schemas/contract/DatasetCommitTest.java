package dev.schemas.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.Row;
import dev.schemas.csv.Csv;
import dev.schemas.dataset.Dataset;
import dev.schemas.error.StorageException;
import dev.schemas.error.ValidationException;
import dev.schemas.io.Receipt;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.SinkWriter;
import dev.schemas.io.Staging;
import dev.schemas.parquet.Parquet;
import dev.schemas.testing.Driver;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatasetCommitTest {
    @TempDir
    Path folder;

    @AfterEach
    void mendStorage() {
        FailingStorage.CHANGES_LEFT.set(Integer.MAX_VALUE);
    }

    private List<Long> ids() {
        return Sales.ids(folder.toString());
    }

    @Test
    void partitionWithRowsIsRefusedUnlessTheWriteSaysWhatBecomesOfThem() {
        Dataset dataset = Parquet.dataset(folder);
        Sales.in(1, "a", "b").write(dataset);
        Sales.in(3, "c").write(dataset);
        assertThatThrownBy(() -> Sales.in(4, "d", "b").write(dataset))
                .isInstanceOf(ValidationException.class)
                .hasMessageContainingAll("region=b already holds rows", "append()", "replacePartitions()", "replace()");
        assertThat(ids()).containsExactly(1L, 2L, 3L);
        Sales.in(4, "b").write(dataset.append());
        assertThat(ids()).containsExactly(1L, 2L, 3L, 4L);
        Sales.in(5, "b", "d").write(dataset.replacePartitions());
        assertThat(ids()).containsExactly(1L, 3L, 5L, 6L);
        Sales.in(7, "a").write(dataset.replace());
        assertThat(ids()).containsExactly(7L);
        assertThat(folder.toFile().list()).containsExactly("region=a");
    }

    @Test
    void datasetWithoutPartitionsKeepsTheOrderOfItsWrites() {
        Dataset dataset = Csv.dataset(folder).partitionBy().compressed("gz");
        for (int id = 0; id < 12; id++) {
            Sales.in(id, "a").write(dataset.append());
        }
        assertThat(Flow.read(dataset, Sales.TYPE).toList())
                .extracting(row -> row.getLong("id"))
                .hasSize(12)
                .isSorted();
        assertThat(folder.toFile().list()).allMatch(name -> name.endsWith(".csv.gz"));
        assertThatThrownBy(() -> Job.create().write(Sales.in(1, "a"), dataset).check())
                .hasMessageContaining("already holds rows");
        assertThatThrownBy(() -> Sales.in(1, "a").write(dataset.replacePartitions()))
                .hasMessageContaining("needs partition fields");
    }

    @Test
    void writeOfNoRowsLeavesAnEmptyDatasetAndReplacesNoPartition() {
        Dataset dataset = Parquet.dataset(folder);
        assertThatThrownBy(this::ids).hasMessageContaining("no file is there");
        Sales.in(1).write(dataset);
        assertThat(ids()).isEmpty();
        Sales.in(1, "a").write(dataset);
        Sales.in(2).write(dataset.replacePartitions());
        assertThat(ids()).containsExactly(1L);
        Sales.in(2).write(dataset.replace());
        assertThat(ids()).isEmpty();
    }

    @Test
    void otherPartitionFieldsOrColumnTypesAreRefusedUnlessAllIsReplaced() {
        Sales.in(1, "a").write(Parquet.dataset(folder));
        assertThatThrownBy(() -> Sales.in(2, "b")
                        .write(Parquet.dataset(folder).partitionBy("id").append()))
                .hasMessageContaining("is partitioned by region, but the write by id");
        RowType dated = RowType.of(Field.required("id", Scalar.DATE), Sales.TYPE.field(1));
        assertThatThrownBy(() ->
                        Flow.of(dated, List.of()).write(Parquet.dataset(folder).append()))
                .hasMessageContaining("could not be read together");
        Sales.in(2, "b").write(Parquet.dataset(folder).partitionBy("id").replace());
        assertThat(folder.toFile().list()).containsExactly("id=2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"thesis.docx", "README", "backup/a.parquet"})
    void replaceDoesNotTouchAFolderThatIsNoDataset(String name) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), "precious");
        assertThatThrownBy(() -> Sales.in(1, "a").write(Parquet.dataset(folder).replace()))
                .hasMessageContaining(name);
        assertThat(folder.resolve(name)).hasContent("precious");
    }

    @Test
    void secondWriterIsRefusedAndDoesNotDisturbTheFirst() throws Exception {
        Staging first = Parquet.dataset(folder).begin(Sales.TYPE);
        Receipt receipt = stage(first, 0, 1, "a");
        assertThatThrownBy(() ->
                        Sales.in(2, "b").write(Parquet.dataset(folder + "/.").append()))
                .isInstanceOf(StorageException.class)
                .hasMessageContaining("another job is writing");
        first.commit(List.of(receipt));
        assertThat(ids()).containsExactly(1L);
    }

    @Test
    void tasksWriteThroughCopiesAndOnlyTheReceiptsThatAreCommittedCount() throws Exception {
        Staging staging = Driver.serialized(Parquet.dataset(folder)).begin(Sales.TYPE);
        stage(staging, 0, 99, "a");
        staging.commit(List.of(stage(staging, 0, 1, "a"), stage(staging, 1, 2, "a"), stage(staging, 2, 3, "b")));
        assertThat(ids()).containsExactly(1L, 2L, 3L);
        assertThat(Formats.tree(folder)).hasSize(5);
    }

    private static Receipt stage(Staging staging, int task, long id, String region) throws Exception {
        try (SinkWriter<?> writer = Driver.serialized(
                        staging.share(Driver.Context.of(1)).orElseThrow())
                .open(task, Driver.Context.of(1))) {
            Driver.append(writer, Driver.batch(Sales.TYPE, List.of(Driver.row("id", id, "region", region))));
            return Driver.serialized(writer.finish());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"append", "replacePartitions", "replace"})
    void stopAtEveryStepOfAWriteLeavesTheOldRowsOrTheNew(String mode) throws Exception {
        List<Long> old = List.of(1L, 2L, 3L);
        List<Long> whole = Map.of(
                        "append", List.of(1L, 2L, 3L, 4L, 5L, 6L),
                        "replacePartitions", List.of(1L, 4L, 5L, 6L),
                        "replace", List.of(4L, 5L, 6L))
                .get(mode);
        Set<List<Long>> seenAfterStops = new HashSet<>();
        for (int changes = 0; ; changes++) {
            String location = folder + "/" + changes;
            Sales.in(1, "a", "b", "c").write(Parquet.dataset(location));
            Dataset dataset = Parquet.dataset(FailingStorage.PREFIX + location);
            FailingStorage.CHANGES_LEFT.set(changes);
            String failure;
            try {
                Sales.in(4, "b", "c", "d")
                        .write(
                                mode.equals("append")
                                        ? dataset.append()
                                        : mode.equals("replace") ? dataset.replace() : dataset.replacePartitions());
                assertThat(Sales.ids(location)).isEqualTo(whole);
                break;
            } catch (StorageException e) {
                failure = e.getMessage();
            }
            List<Long> expected = failure.contains("the write is committed") ? whole : old;
            seenAfterStops.add(expected);
            assertThat(Sales.ids(location)).as("after %d changes", changes).isEqualTo(expected);
            assertThat(Sales.ids(location + "/*/*.parquet")).isEqualTo(expected);
            assertThat(idsInDuckDb(location)).containsAll(expected);

            Sales.in(9, "z").write(Parquet.dataset(location));
            assertThat(idsInDuckDb(location))
                    .isEqualTo(Stream.concat(expected.stream(), Stream.of(9L)).toList());
            assertThat(Formats.tree(Path.of(location))).noneMatch(name -> name.startsWith("."));
        }
        assertThat(seenAfterStops).containsExactlyInAnyOrder(old, whole);
    }

    private static List<Long> idsInDuckDb(String location) throws SQLException {
        return Sales.duckDb("SELECT id FROM read_parquet('" + location + "/**/*.parquet') ORDER BY id").stream()
                .map(row -> Long.valueOf(row.get(0)))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "schemas-commit 2\0a.parquet",
                "schemas-commit 1\0../outside.parquet",
                "schemas-commit 1\0a\\..\\..\\outside.parquet"
            })
    void journalThatIsNotUnderstoodIsNotActedOn(String journal) throws IOException {
        Path outside = Files.writeString(folder.resolve("outside.parquet"), "precious");
        Sales.in(1, "a").write(Parquet.dataset(folder + "/set"));
        Files.writeString(folder.resolve("set/.schemas-commit"), journal);
        assertThatThrownBy(() -> Sales.ids(folder + "/set")).hasMessageContaining("unfinished commit");
        assertThatThrownBy(() -> Sales.in(2, "b").write(Parquet.dataset(folder + "/set")))
                .hasMessageContaining("unfinished commit");
        assertThat(outside).exists();
    }

    @Test
    void journalOfVersionOneHidesItsFilesUntilTheNextWriteDeletesThem() throws IOException {
        Sales.in(1, "a").write(Parquet.dataset(folder));
        Sales.in(2, "b").write(folder.resolve("region=b/part-0.parquet"));
        Files.writeString(
                folder.resolve(".schemas-commit"),
                "schemas-commit 1\0region=b/part-0.parquet\0region=c/part-0.parquet");
        assertThat(Sales.ids(folder.toString())).containsExactly(1L);
        Sales.in(3, "c").write(Parquet.dataset(folder));
        assertThat(folder.resolve("region=b")).doesNotExist();
        assertThat(Sales.ids(folder.toString())).containsExactly(1L, 3L);
    }

    @Test
    void readerDuringAppendsSeesEachWholeOrNotAtAll() throws Exception {
        Dataset dataset = Csv.dataset(folder).append();
        Flow<Row> rows = Sales.in(1, "a", "b", "c", "d", "e");
        rows.write(dataset);
        FutureTask<Object> writing =
                new FutureTask<>(() -> IntStream.range(0, 25).forEach(i -> rows.write(dataset)), true);
        new Thread(writing).start();
        try {
            do {
                assertThat(dataset.plan(ScanRequest.all(Sales.TYPE)).splits().size() % 5)
                        .isZero();
            } while (!writing.isDone());
        } finally {
            writing.get();
        }
    }

    @Test
    void manyPartitionsInAnyOrderNeedFewOpenFilesAndLittleMemoryAndKeepTheirOrder() throws IOException {
        List<Row> rows = LongStream.range(0, 120_000)
                .mapToObj(id -> Row.of(Sales.TYPE, id, "r" + id * 7919 % 40))
                .toList();
        Path all = folder.resolve("all.parquet");
        Flow.of(Sales.TYPE, rows).write(all);
        for (int mebibytes : new int[] {4, 256}) {
            String location = folder + "/" + mebibytes;
            FailingStorage.MOST_OPEN.set(0);
            Job.create()
                    .memory((long) mebibytes << 20)
                    .write(
                            Flow.read(all.toString(), Sales.TYPE),
                            Parquet.dataset(FailingStorage.PREFIX + location).maxOpenFiles(3))
                    .run();
            assertThat(FailingStorage.MOST_OPEN.get())
                    .as("with the file of waiting rows")
                    .isBetween(1, 4);
            assertThat(Formats.tree(Path.of(location))).hasSize(80);
            assertThat(byRegion(Flow.read(location, Sales.TYPE).toList()).equals(byRegion(rows)))
                    .isTrue();
        }
    }

    private static Map<String, List<Long>> byRegion(List<Row> rows) {
        return rows.stream()
                .collect(Collectors.groupingBy(
                        row -> row.getString("region"),
                        Collectors.mapping(row -> row.getLong("id"), Collectors.toList())));
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "parquet"})
    void fileEndsSoonAfterTheTargetSize(String extension) throws IOException {
        List<Row> rows = new Random(1)
                .longs(200_000)
                .mapToObj(id -> Row.of(Sales.TYPE, id, "a"))
                .toList();
        Flow.of(Sales.TYPE, rows).write(Dataset.of(folder.toString(), extension).targetFileBytes(400_000));
        List<Long> sizes = Formats.tree(folder).stream()
                .skip(1)
                .map(name -> folder.resolve(name).toFile().length())
                .toList();
        assertThat(sizes.subList(0, sizes.size() - 1)).isNotEmpty().allMatch(size -> size >= 400_000 && size < 900_000);
        assertThat(byRegion(Flow.read(folder.toString(), Sales.TYPE).toList()).equals(byRegion(rows)))
                .isTrue();
    }
}
