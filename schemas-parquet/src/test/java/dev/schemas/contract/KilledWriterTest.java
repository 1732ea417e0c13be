package dev.schemas.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.dataset.Dataset;
import dev.schemas.io.Staging;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class KilledWriterTest {
    private static final int KILLS = Integer.getInteger("kills", 6);

    @TempDir
    Path folder;

    private Process start(Class<?> program, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx128m",
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + Files.createDirectories(folder.resolve(".temporary")),
                "-cp",
                System.getProperty("java.class.path"),
                program.getName()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).redirectErrorStream(true).start();
    }

    /** Checks that each generation that is there is whole, and returns them. */
    private static Set<Long> generations(String location) {
        Map<Long, List<Integer>> ids = Flow.read(location, EndlessWriter.TYPE).toList().stream()
                .collect(Collectors.groupingBy(
                        row -> row.getLong("generation"),
                        Collectors.mapping(row -> row.getInt("id"), Collectors.toList())));
        ids.forEach((generation, found) -> assertThat(found.stream().sorted())
                .as("generation %d of %s", generation, location)
                .containsExactlyElementsOf(
                        IntStream.range(0, EndlessWriter.ROWS).boxed().toList()));
        return ids.keySet();
    }

    @Test
    @Timeout(value = 10, unit = TimeUnit.MINUTES)
    void writerKilledAtRandomMomentsLeavesWholeResultsAndLosesNoCommittedRow() throws Exception {
        Random random = new Random(7);
        Set<Long> committed = new HashSet<>();
        for (int kill = 0; kill < KILLS; kill++) {
            long first = kill * 1000L;
            Process writer = start(EndlessWriter.class, folder.toString(), Long.toString(first));
            try (BufferedReader said = writer.inputReader(UTF_8)) {
                assertThat(said.readLine()).isEqualTo(Long.toString(first));
                committed.add(first);
                Thread.sleep(random.nextInt(400));
                assertThat(writer.isAlive()).isTrue();
            } finally {
                writer.destroyForcibly().waitFor();
            }
            for (String extension : Formats.extensions()) {
                String base = folder + "/" + extension;
                for (String name : List.of("/file." + extension, "/replaced", "/partitions")) {
                    assertThat(generations(base + name)).singleElement().matches(found -> found >= first);
                }
                assertThat(generations(base + "/appended")).containsAll(committed);
            }
        }
        EndlessWriter.write(folder.toString(), -1, Formats.extensions());
        for (String extension : Formats.extensions()) {
            assertThat(Formats.tree(folder.resolve(extension + "/replaced"))).hasSize(2 * EndlessWriter.PARTITIONS);
            assertThat(Formats.tree(folder.resolve(extension + "/appended"))).noneMatch(name -> name.startsWith("."));
        }
    }

    /** Begins a write, says so, and waits. */
    public static final class LockHolder {
        private LockHolder() {}

        public static void main(String[] arguments) throws IOException {
            Staging staging = Dataset.of(arguments[0], "csv").begin(EndlessWriter.TYPE);
            System.out.println("begun");
            System.in.readAllBytes();
            staging.abort();
        }
    }

    @Test
    @Timeout(value = 2, unit = TimeUnit.MINUTES)
    void writerInAnotherProcessIsRefusedUntilTheFirstIsDead() throws Exception {
        Flow<Row> rows = Flow.of(EndlessWriter.TYPE, List.of(Row.of(EndlessWriter.TYPE, 1L, 1, 1)));
        Dataset dataset = Dataset.of(folder + "/set", "csv");
        Process holder = start(LockHolder.class, dataset.name());
        try (BufferedReader said = holder.inputReader(UTF_8)) {
            assertThat(said.readLine()).isEqualTo("begun");
            assertThatThrownBy(() -> rows.write(dataset)).hasMessageContaining("another job is writing this dataset");
        } finally {
            holder.destroyForcibly().waitFor();
        }
        assertThat(rows.write(dataset).rowsWritten()).isEqualTo(1);
    }
}
