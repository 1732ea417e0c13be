package dev.schemas.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.csv.Csv;
import dev.schemas.error.StorageException;
import dev.schemas.file.Locations;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocationsTest {
    @TempDir
    Path folder;

    private Path zip(String name, String entry, byte[] content) throws IOException {
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(folder.resolve(name)))) {
            out.putNextEntry(new ZipEntry(entry));
            out.write(content);
        }
        return folder.resolve(name);
    }

    @Test
    void dashIsStandardInputAndOutput() {
        InputStream in = System.in;
        PrintStream out = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        try {
            System.setIn(new ByteArrayInputStream("id;name\n1;é\n".getBytes(UTF_8)));
            System.setOut(new PrintStream(printed));
            Flow.read(Csv.file("-")).write(Locations.standard("tsv"));
        } finally {
            System.setIn(in);
            System.setOut(out);
        }
        assertThat(printed.toString(UTF_8)).isEqualTo("id\tname\n1\té\n");
        assertThatThrownBy(() -> Flow.read("-")).hasMessageContaining("need their format named");
    }

    @Test
    void failureThatAPrintStreamHidesFailsTheJob() {
        PrintStream closed = new PrintStream(new ByteArrayOutputStream());
        closed.close();
        assertThatThrownBy(() -> Sales.in(1, "a").write(Locations.of(closed, "csv")))
                .isInstanceOf(StorageException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "zip", "zst", "bz2"})
    void compressedStreamOfAFailedJobDoesNotPassForAWholeOne(String compression) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Flow<Row> failing = Sales.in(0, Collections.nCopies(9000, "a").toArray(String[]::new))
                .filter(row -> 1 / (row.getLong("id") - 8999) < 5);
        assertThatThrownBy(() -> failing.write(Locations.of(out, "csv." + compression)))
                .hasMessageContaining("zero");
        assertThatThrownBy(() ->
                        Sales.ids(Locations.of(new ByteArrayInputStream(out.toByteArray()), "csv." + compression)))
                .hasMessageContaining("cut off");
    }

    @Test
    void zipIsInTheFormatOfTheFileInIt() throws IOException {
        assertThat(Sales.ids(zip("export.zip", "sales.CSV", "id,region\n1,a\n".getBytes(UTF_8))
                        .toString()))
                .containsExactly(1L);
    }

    @Test
    void resourcesAreReadFromFoldersAndJars() throws IOException {
        Sales.in(1, "a").write(folder + "/classes/data/a.parquet");
        Path jar = zip("a.jar", "data/b.parquet", Files.readAllBytes(folder.resolve("classes/data/a.parquet")));
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        try (URLClassLoader loader = new URLClassLoader(new URL[] {
            folder.resolve("classes").toUri().toURL(), jar.toUri().toURL()
        })) {
            Thread.currentThread().setContextClassLoader(loader);
            assertThat(Sales.ids("classpath:/data/a.parquet")).containsExactly(1L);
            assertThat(Sales.ids(Locations.resource("data/b.parquet"))).containsExactly(1L);
            assertThat(Sales.ids(loader.getResource("data/b.parquet").toString()))
                    .containsExactly(1L);
            assertThatThrownBy(() -> Sales.ids("classpath:data/c.parquet")).hasMessageContaining("no file is there");
            assertThatThrownBy(() -> Sales.ids("classpath:data")).hasMessageContaining("is a folder");
            assertThatThrownBy(() -> Sales.in(1).write("classpath:data/a.parquet"))
                    .hasMessageContaining("can only be read");
        } finally {
            Thread.currentThread().setContextClassLoader(before);
        }
    }
}
