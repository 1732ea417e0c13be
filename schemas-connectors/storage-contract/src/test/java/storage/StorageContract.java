package storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static storage.SaleSchema.SALE;

import dev.schemas.Flow;
import dev.schemas.csv.Csv;
import dev.schemas.dataset.Dataset;
import dev.schemas.error.SchemasException;
import dev.schemas.error.StorageException;
import dev.schemas.error.ValidationException;
import dev.schemas.file.DataFile;
import dev.schemas.io.Staging;
import dev.schemas.parquet.Parquet;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What every remote storage that can be written must do. Each module runs it against its own real store. */
public abstract class StorageContract {
    /** Returns the location of a path in this test's own folder. */
    protected abstract String at(String path);

    /** Writes a file. This method and the next three use the store's own client. */
    protected abstract void put(String path, byte[] bytes) throws IOException;

    protected abstract byte[] get(String path) throws IOException;

    /** Returns all files in the test's folder, hidden or not. */
    protected abstract List<String> tree() throws IOException;

    protected abstract void remove(String path) throws IOException;

    protected final void put(String path, String text) throws IOException {
        put(path, text.getBytes(UTF_8));
    }

    protected static Flow<Sale> sales(long firstId, String... shops) {
        return Flow.of(
                SALE,
                IntStream.range(0, shops.length)
                        .mapToObj(i -> new Sale(firstId + i, "é", shops[i]))
                        .toList());
    }

    protected static List<Long> ids(String location) {
        return Flow.read(location, SALE).toList().stream()
                .map(Sale::id)
                .sorted()
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "jsonl.gz", "parquet", "avro"})
    void everyFormatIsWrittenAndRead(String extension) throws IOException {
        String name = "new folder/ü+%41." + extension;
        sales(9, "old").write(at(name));
        sales(1, "a", "b").write(at(name));
        assertThat(Flow.read(at(name), SALE).toList())
                .isEqualTo(sales(1, "a", "b").toList());
        assertThat(Flow.read(at(name)).count()).isEqualTo(2);
        assertThat(tree()).containsExactly(name);
    }

    @Test
    void theStoresOwnClientReadsWhatIsWritten() throws IOException {
        sales(1, "a").write(at("a.csv"));
        assertThat(new String(get("a.csv"), UTF_8).lines()).containsExactly("id,note,shop", "1,é,a");
    }

    @Test
    void globsAndHiddenNamesWorkAsOnADisk() throws IOException {
        List<String> names = List.of(
                "in/a1.csv", "in/b2.csv", "in/x/y/c3.csv", "in/_tmp/d.csv", "in/.e.csv", "in2/f.csv", "odd/g[1].csv");
        for (int i = 0; i < names.size(); i++) {
            put(names.get(i), "id,note,shop\n" + i + ",n,s\n");
        }
        assertThat(ids(at("in"))).containsExactly(0L, 1L, 2L);
        assertThat(ids(at("in/"))).containsExactly(0L, 1L, 2L);
        assertThat(ids(at("in*/*.csv"))).containsExactly(0L, 1L, 5L);
        assertThat(ids(at("in/**/?[!1].csv"))).containsExactly(1L, 2L);
        assertThat(ids(at("{in/x,in2}"))).containsExactly(2L, 5L);
        assertThat(ids(at("in/[a-b]1.csv"))).containsExactly(0L);
        assertThat(ids(at("in/_tmp"))).containsExactly(3L);
        assertThat(ids(at("odd/g[1].csv"))).containsExactly(6L);
        assertThatThrownBy(() -> ids(at("in/a"))).hasMessageContaining("no file is there");
        assertThatThrownBy(() -> ids(at("in/[a.csv"))).hasMessageContaining("not a glob");
        assertThatThrownBy(() -> sales(1, "a").write(at("in/*.csv"))).hasMessageContaining("a glob can only be read");
        assertThatThrownBy(() -> sales(1, "a").write(Csv.file(at("in")))).hasMessageContaining("this is a folder");
        assertThatThrownBy(() -> sales(1, "a").write(Csv.dataset(at("in/a1.csv"))))
                .hasMessageContaining("not a folder");
    }

    @Test
    void emptyFileIsNamedAsSuch() throws IOException {
        put("a.parquet", "");
        assertThatThrownBy(() -> ids(at("a.parquet"))).hasMessageContaining("the file is empty");
    }

    @Test
    void failedWriteLeavesWhatWasThere() throws IOException {
        put("bad.csv", "id,note,shop\n" + "1,n,s\n".repeat(300_000) + "x,n,s\n");
        put("a.csv", "old");
        Flow<Sale> bad = Flow.read(at("bad.csv"), SALE);
        assertThatThrownBy(() -> bad.write(at("a.csv"))).hasMessageContaining(at("bad.csv") + ":300002");
        assertThatThrownBy(() -> bad.write(Csv.dataset(at("set")))).isInstanceOf(SchemasException.class);
        assertThat(get("a.csv")).asString(UTF_8).isEqualTo("old");
        assertThat(tree()).containsExactlyInAnyOrder("a.csv", "bad.csv");
    }

    @Test
    void datasetIsAppendedToAndReplaced() throws IOException {
        Dataset dataset = Parquet.dataset(at("set"));
        sales(1, "a", "b/c: ü", "d").write(dataset);
        assertThat(Flow.read(at("set"), SALE).toList())
                .isEqualTo(sales(1, "a", "b/c: ü", "d").toList());
        assertThatThrownBy(() -> sales(9, "a").write(dataset)).hasMessageContaining("already holds rows");
        sales(4, "a").write(dataset.append());
        assertThat(ids(at("set"))).containsExactly(1L, 2L, 3L, 4L);
        sales(5, "a", "e").write(dataset.replacePartitions());
        assertThat(ids(at("set"))).containsExactly(2L, 3L, 5L, 6L);
        sales(7, "f").write(dataset.replace());
        assertThat(tree()).singleElement().asString().startsWith("set/shop=f/part-");
        sales(8).write(dataset.replace());
        assertThat(ids(at("set/"))).isEmpty();
    }

    @Test
    void replaceRefusesAFolderOfOtherFiles() throws IOException {
        put("set/thesis.txt", "precious");
        assertThatThrownBy(() -> sales(1, "a").write(Parquet.dataset(at("set")).replace()))
                .isInstanceOf(ValidationException.class);
        assertThat(tree()).containsExactly("set/thesis.txt");
    }

    @Test
    void rowsOfPartitionsWithNoOpenFileWaitTheirTurn() throws IOException {
        String[] shops = IntStream.range(0, 30_000).mapToObj(i -> "s" + i % 3).toArray(String[]::new);
        sales(0, shops).write(Parquet.dataset(at("set")).maxOpenFiles(1));
        assertThat(ids(at("set"))).hasSize(30_000).doesNotHaveDuplicates();
        assertThat(tree()).hasSize(3);
    }

    @Test
    void secondWriterIsRefusedUntilTheFirstEnds() throws IOException {
        Dataset dataset = Parquet.dataset(at("set"));
        Staging first = dataset.begin(SALE.rowType());
        assertThatThrownBy(() -> sales(1, "a").write(dataset)).hasMessageContaining("another job is writing");
        first.abort();
        sales(1, "a").write(dataset);
        assertThat(tree()).hasSize(1);
    }

    @Test
    void leftoversOfAKilledWriterAreNotReadAndGoOnceItsLockLapses() throws Exception {
        sales(1, "a", "b", "c", "d", "e").write(Csv.dataset(at("set")));
        put("set/shop=a/part-9.csv", "id,note\n99,n\n");
        put("set/.schemas-commit", "schemas-commit 1\0shop=a/part-9.csv\0shop=z/part-9.csv");
        put("set/.schemas-staging/run-0", "id,note\n98,n\n");
        put("set/.schemas-lock/v1-1-killed", "");
        assertThat(ids(at("set"))).containsExactly(1L, 2L, 3L, 4L, 5L);
        assertThat(ids(at("set/shop=*/*.csv"))).containsExactly(1L, 2L, 3L, 4L, 5L);
        assertThat(ids(at("set/shop=a"))).containsExactly(1L);
        Thread.sleep(2100);
        sales(6, "a").write(Csv.dataset(at("set")).append());
        assertThat(tree()).hasSize(6).allMatch(path -> path.matches("set/shop=./part-0.*"));
    }

    @Test
    void writerThatLostItsLockNeitherCommitsNorClearsUpAfterItsSuccessor() throws IOException {
        Dataset dataset = Parquet.dataset(at("set"));
        sales(1, "a").write(dataset);
        Staging stalled = dataset.replace().begin(SALE.rowType());
        remove(tree().stream()
                .filter(path -> path.contains(".schemas-lock"))
                .findFirst()
                .orElseThrow());
        sales(2, "a").write(dataset.append());
        put("set/.schemas-staging/of-a-third", "");
        assertThatThrownBy(() -> stalled.commit(List.of()))
                .isInstanceOf(StorageException.class)
                .hasMessageContaining("lost its lock");
        assertThatThrownBy(stalled::abort).hasMessageContaining("lost its lock");
        assertThat(ids(at("set"))).containsExactly(1L, 2L);
        assertThat(tree()).contains("set/.schemas-staging/of-a-third");
    }

    @Test
    void serializedFileIsRead() throws Exception {
        put("a.csv", "text");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(new DataFile(at("a.csv")));
        }
        DataFile copy = (DataFile) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        try (InputStream in = copy.stream()) {
            assertThat(in).hasContent("text");
        }
    }
}
