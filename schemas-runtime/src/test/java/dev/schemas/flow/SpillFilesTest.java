package dev.schemas.flow;

import static dev.schemas.Exprs.col;
import static dev.schemas.flow.Fixtures.numbers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.Report;
import dev.schemas.Row;
import dev.schemas.error.DataException;
import dev.schemas.flow.Fixtures.Memory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Watches temporary files from outside, through the descriptors that Linux lists for a process. */
@EnabledOnOs(OS.LINUX)
class SpillFilesTest {
    private static final Job SMALL = Job.create().threads(2).memory(100_000);
    private static final Flow<Row> SORTED = numbers(20_000, 100).flow().sortBy(col("n").desc());

    @TempDir
    Path folder;

    @Test
    void filesAreGoneAfterSuccessFailureAndCancellation() {
        AtomicBoolean seen = new AtomicBoolean();
        Flow<Row> watched = SORTED.filter(row -> {
            if (row.getLong("n") == 19_000) {
                seen.set(!open("self").isEmpty());
            }
            return true;
        });
        List<Runnable> endings = List.of(
                () -> SMALL.count(watched),
                () -> assertThatThrownBy(() -> SMALL.count(watched.check("high", col("n").gt(9_000))))
                        .isInstanceOf(DataException.class),
                () -> assertThatThrownBy(() -> SMALL.cancelWhen(seen::get).count(watched))
                        .hasMessageContaining("cancelled"));
        for (Runnable ending : endings) {
            seen.set(false);
            ending.run();
            assertThat(seen).isTrue();
            assertThat(open("self")).isEmpty();
        }
    }

    @Test
    void filesArePrivateAndAKilledJobLeavesNone() throws IOException, InterruptedException {
        Process job = start("unlimited");
        try {
            assertThat(job.inputReader().readLine()).isEqualTo("sorted");
            List<Path> files = open(Long.toString(job.pid()));
            assertThat(files).isNotEmpty();
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(files.get(0))))
                    .isEqualTo("rw-------");
        } finally {
            job.destroyForcibly().waitFor();
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aDiskThatTakesNoMoreIsNamedWithTheRemedies() throws IOException, InterruptedException {
        Process job = start("16");
        job.getOutputStream().close();
        assertThat(job.inputReader().readLine())
                .contains("StorageException", "cannot spill to " + folder, "make room there", "-Djava.io.tmpdir");
        assertThat(job.waitFor()).isEqualTo(1);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void theReportShowsPeakMemoryAndSpilledBytes() {
        Report report = SMALL.write(SORTED, new Memory("out")).run();
        assertThat(report.toString())
                .containsPattern("[1-9][\\d,]+ bytes of memory at most, [1-9][\\d,]+ bytes spilled");
    }

    private Process start(String fileSizeLimit) throws IOException {
        return new ProcessBuilder(
                        "sh",
                        "-c",
                        "ulimit -f " + fileSizeLimit + " && exec \"$@\"",
                        "sh",
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:-UsePerfData",
                        "-XX:TieredStopAtLevel=1",
                        "-Djava.io.tmpdir=" + folder,
                        "-cp",
                        System.getProperty("java.class.path"),
                        SpillFilesTest.class.getName())
                .redirectErrorStream(true)
                .start();
    }

    /** Sorts, and waits for its input with the first row in hand. */
    public static void main(String[] arguments) throws IOException {
        try (Stream<Row> rows = SMALL.stream(SORTED)) {
            rows.iterator().next();
            System.out.println("sorted");
            System.in.read();
        }
    }

    private static List<Path> open(String process) {
        try (Stream<Path> descriptors = Files.list(Path.of("/proc", process, "fd"))) {
            return descriptors.filter(SpillFilesTest::isSpillFile).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean isSpillFile(Path descriptor) {
        try {
            return Files.readSymbolicLink(descriptor).toString().contains(".spill");
        } catch (IOException closedMeanwhile) {
            return false;
        }
    }
}
