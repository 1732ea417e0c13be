package remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static storage.SaleSchema.SALE;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.schemas.Flow;
import dev.schemas.file.Locations;
import dev.schemas.parquet.Parquet;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import storage.Sale;
import storage.StorageContract;

class NioTest extends StorageContract {
    private final FileSystem memory = Jimfs.newFileSystem(Configuration.unix());
    private final Path folder = memory.getPath("/data");

    @AfterEach
    void close() throws IOException {
        memory.close();
    }

    @Override
    protected String at(String path) {
        return Locations.of(folder) + "/" + path;
    }

    @Override
    protected void put(String path, byte[] bytes) throws IOException {
        Files.createDirectories(folder.resolve(path).getParent());
        Files.write(folder.resolve(path), bytes);
    }

    @Override
    protected byte[] get(String path) throws IOException {
        return Files.readAllBytes(folder.resolve(path));
    }

    @Override
    protected List<String> tree() throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(Files::isRegularFile)
                    .map(path -> folder.relativize(path).toString())
                    .toList();
        }
    }

    @Override
    protected void remove(String path) throws IOException {
        Files.delete(folder.resolve(path));
    }

    @Test
    void schemeOfAnInstalledProviderIsALocation() {
        sales(1, "a").write(folder.resolve("a.csv"));
        assertThat(ids(folder.toUri() + "*.csv")).containsExactly(1L);
    }

    @Test
    void datasetIsWrittenIntoAZip(@TempDir Path temporary) throws IOException {
        Path archive = temporary.resolve("my sales.zip");
        Flow<Sale> sales = sales(1, "a", "b");
        // snippet: zip
        try (FileSystem zip = FileSystems.newFileSystem(archive, Map.of("create", "true"))) {
            sales.write(Parquet.dataset(zip.getPath("sales")));
        }
        // end snippet
        try (ZipFile zip = new ZipFile(archive.toFile())) {
            assertThat(zip.stream().filter(entry -> !entry.isDirectory()).map(ZipEntry::getName))
                    .hasSize(2)
                    .allMatch(name -> name.matches("sales/shop=[ab]/part-.*parquet"));
        }
        String location;
        try (FileSystem zip = FileSystems.newFileSystem(archive)) {
            location = Locations.of(zip.getPath("sales"));
            assertThat(Flow.read(location, SALE).toList()).isEqualTo(sales.toList());
        }
        assertThatThrownBy(() -> ids(location)).hasMessageContaining("not open in this process");
    }
}
