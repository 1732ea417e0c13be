package dev.schemas.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.error.DamagedInput;
import dev.schemas.file.internal.Zip;
import dev.schemas.io.MemoryBudget;
import dev.schemas.io.TaskContext;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompressedFilesTest {
    @TempDir
    Path folder;

    private static String read(byte[] stored, String format) throws IOException {
        // One byte at a time and none ever available, as from a slow pipe.
        InputStream slow = new ByteArrayInputStream(stored) {
            @Override
            public synchronized int read(byte[] into, int offset, int length) {
                return super.read(into, offset, stored.length % 2 == 0 ? 1 : length);
            }

            @Override
            public synchronized int available() {
                return 0;
            }
        };
        try (InputStream in = new DataFile(Locations.of(slow, format)).stream()) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private static byte[] gzip(String... members) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (String member : members) {
            try (OutputStream out = new GZIPOutputStream(bytes)) {
                out.write(member.getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    private static byte[] zip(String... names) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream out = new ZipOutputStream(bytes)) {
            for (String name : names) {
                out.putNextEntry(new ZipEntry(name));
                out.write(name.endsWith("/") ? new byte[0] : ("in " + name).getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    @Test
    void everyMemberOfAGzipIsReadAndZerosMayFollow() throws IOException {
        byte[] stored = gzip("first,", "", "second");
        for (int padding = 0; padding < 40; padding++) {
            assertThat(read(Arrays.copyOf(stored, stored.length + padding), "csv.gz"))
                    .isEqualTo("first,second");
        }
    }

    @Test
    void gzipThatIsCutOffInsideAnyMemberSaysSo() throws IOException {
        byte[] whole = gzip("first,", "second");
        for (int length = 0; length < whole.length; length++) {
            byte[] part = Arrays.copyOf(whole, length);
            if (length != gzip("first,").length) {
                assertThatThrownBy(() -> read(part, "csv.gz")).hasMessageContaining("cut off");
            }
        }
    }

    @Test
    void damagedLaterMemberIsNotTakenForTheEnd() throws IOException {
        byte[] stored = gzip("first,", "second");
        stored[gzip("first,").length] = 'x';
        assertThatThrownBy(() -> read(stored, "csv.gz"))
                .isInstanceOf(DamagedInput.class)
                .hasMessageContaining("damaged");
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "zip"})
    void plainTextUnderACompressedNameSaysSo(String extension) {
        assertThatThrownBy(() -> read("id,name\n".repeat(9).getBytes(UTF_8), "csv." + extension))
                .hasMessageContaining("is not ." + extension + " as the extension says");
    }

    @Test
    void zipGivesItsOneFileAndRefusesTwo() throws IOException {
        assertThat(read(zip("d/", "d/.DS_Store", "d/a.csv", "__MACOSX/d/._a.csv"), "zip"))
                .isEqualTo("in d/a.csv");
        assertThatThrownBy(() -> read(zip("a.csv", "b.csv"), "zip"))
                .hasMessageStartingWith("the zip holds \"a.csv\" and \"b.csv\"");
        assertThatThrownBy(() -> read(Arrays.copyOf(zip("a.csv"), 40), "zip")).hasMessageContaining("cut off");
    }

    @Test
    void entryThatPointsOutsideIsReadAndNeverUnpacked() throws IOException {
        Path archive = Files.createDirectories(folder.resolve("in")).resolve("a.zip");
        try (InputStream in = new DataFile(Files.write(archive, zip("../a.csv")).toString()).stream()) {
            assertThat(in).hasContent("in ../a.csv");
        }
        assertThat(folder.toFile().list()).containsExactly("in");
    }

    @Test
    void entryThatIsWrittenPointsOutsideOnNoSystem() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new Zip().compress(bytes, "..\\c:\\..\\a.csv", null).close();
        assertThat(Zip.nameInside(new ByteArrayInputStream(bytes.toByteArray())))
                .isEqualTo("-c--..-a.csv");
    }

    @Test
    void fileInAnArchiveIsNamedByAJarUri() throws IOException {
        String archive = "jar:"
                + Files.write(folder.resolve("a b.zip"), zip("d/", "d/a.csv", "b.csv"))
                        .toUri();
        try (InputStream in = new DataFile(archive + "!/b.csv").stream()) {
            assertThat(in).hasContent("in b.csv");
        }
        assertThat(new DataFile(archive).storage().list(archive + "!/c.csv")).isEmpty();
        assertThatThrownBy(() -> new DataFile(archive + "!/d/").stream()).hasMessageContaining("is a folder");
    }

    @Test
    void missingCompressionNamesItsArtifact() {
        assertThatThrownBy(() -> new DataFile("a.csv.zst").stream())
                .hasMessageContaining("dev.schemas:schemas-parquet");
        assertThatThrownBy(() -> new DataFile("a.csv.xz").stream()).hasMessageContaining(".xz files are not supported");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 4096, 262_144, 262_145, 2_000_000})
    void gzipFromManyThreadsIsOneMemberThatTheGzipProgramReads(int size) throws Exception {
        Random random = new Random(size);
        byte[] data = new byte[size];
        for (int i = 0; i < size; i++) {
            data[i] = (byte) random.nextInt(i < size / 2 ? 4 : 256);
        }
        Path file = folder.resolve("a.gz");
        Threads context = new Threads(new AtomicInteger());
        try (OutputStream out =
                new DataFile("a.gz").compression().orElseThrow().compress(Files.newOutputStream(file), "a", context)) {
            for (int at = 0; at < size; at += 70_001) {
                out.write(data, at, Math.min(70_001, size - at));
            }
        }
        Process gzip = new ProcessBuilder("gzip", "-dc", file.toString()).start();
        assertThat(gzip.getInputStream().readAllBytes()).isEqualTo(data);
        assertThat(gzip.waitFor()).isZero();
        assertThat(context.forks()).hasValue(Math.max(0, size - 1) / 262_144);
    }

    private record Threads(AtomicInteger forks) implements TaskContext {
        @Override
        public int threads() {
            return 2;
        }

        @Override
        public MemoryBudget memory() {
            return new MemoryBudget(1 << 26);
        }

        @Override
        public <T> Supplier<T> fork(Supplier<T> work) {
            forks.incrementAndGet();
            return CompletableFuture.supplyAsync(work)::join;
        }

        @Override
        public void countSkippedLines(long lines) {}
    }
}
