package dev.schemas.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.file.FileSource;
import dev.schemas.testing.Driver;
import dev.schemas.type.ListType;
import dev.schemas.type.Scalar;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WithoutHadoopTest {
    /** Runs in a class loader of its own. */
    public record RoundTrip(Path folder) implements Callable<List<Object>> {
        @Override
        public List<Object> call() throws IOException {
            List<Object> values = new ArrayList<>();
            for (Parquet.Codec codec : Parquet.Codec.values()) {
                Path file = folder.resolve(codec + ".parquet");
                Driver.writeColumn(
                        Parquet.file(file).compression(codec),
                        new ListType(Scalar.UUID, false),
                        List.of(List.of(new UUID(1, 2))));
                values.addAll(Driver.read(new FileSource(file.toString(), null)));
            }
            values.addAll(Driver.readColumn(Parquet.file(folder.resolve("deltas")), Scalar.TEXT));
            return values;
        }
    }

    @Test
    void readsAndWritesWithNeitherHadoopNorParquetHadoop(@TempDir Path folder) throws Exception {
        ParquetJava.write(
                folder.resolve("deltas"),
                "required binary v (STRING);",
                1,
                (row, i) -> row.add("v", "delta"),
                options -> options.withWriterVersion(
                                org.apache.parquet.column.ParquetProperties.WriterVersion.PARQUET_2_0)
                        .withDictionaryEncoding(false));
        List<URL> jars = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (!new File(entry).getName().matches(".*(hadoop|parquet-avro|aircompressor).*")) {
                jars.add(new File(entry).toURI().toURL());
            }
        }
        try (URLClassLoader loader =
                new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            assertThatThrownBy(() -> loader.loadClass("org.apache.hadoop.conf.Configuration"))
                    .isInstanceOf(ClassNotFoundException.class);
            Callable<?> roundTrip = (Callable<?>) loader.loadClass(RoundTrip.class.getName())
                    .getConstructor(Path.class)
                    .newInstance(folder);
            Object row = Map.of("v", List.of(new UUID(1, 2)));
            assertThat(roundTrip.call()).isEqualTo(List.of(row, row, row, row, "delta"));
        }
    }
}
