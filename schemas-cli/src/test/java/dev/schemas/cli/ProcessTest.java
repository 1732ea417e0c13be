package dev.schemas.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What only a process of its own shows: its encoding, its pipes and its signals. */
@Timeout(120)
class ProcessTest {
    @TempDir
    Path folder;

    private ProcessBuilder command(String... arguments) {
        List<String> words = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        words.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(words)
                .directory(folder.toFile())
                .redirectError(folder.resolve("err.txt").toFile());
        builder.environment().put("LC_ALL", "C");
        builder.environment().remove("JAVA_TOOL_OPTIONS");
        return builder;
    }

    @Test
    void outputIsUtf8InAnAsciiLocale() throws Exception {
        Files.writeString(folder.resolve("a.csv"), "city\n東京\n");
        Process process = command("head", "a.csv").start();
        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8)).contains("東京");
        assertThat(process.waitFor()).isZero();
    }

    @Test
    void aClosedPipeEndsQuietly() throws Exception {
        Files.writeString(folder.resolve("a.csv"), "id,name\n" + "1,some text\n".repeat(200_000));
        Process process = command("convert", "a.csv", "-", "--to", "jsonl").start();
        assertThat(process.getInputStream().read()).isEqualTo('{');
        process.getInputStream().close();
        assertThat(process.waitFor()).isZero();
        assertThat(folder.resolve("err.txt")).isEmptyFile();
    }

    @Test
    void aFullDiskIsAnError() throws Exception {
        assumeTrue(new File("/dev/full").exists(), "this system has no /dev/full");
        Files.writeString(folder.resolve("a.csv"), "id\n1\n");
        Process process = command("convert", "a.csv", "-", "--to", "csv")
                .redirectOutput(new File("/dev/full"))
                .start();
        assertThat(process.waitFor()).isOne();
        assertThat(Files.readString(folder.resolve("err.txt"))).startsWith("schemas: standard output: ");
    }

    @Test
    void aStoppedJobLeavesNothingBehind() throws Exception {
        Path out = Files.createDirectory(folder.resolve("out"));
        Process process = command("convert", "-", "out/a.csv", "--from", "csv").start();
        byte[] rows = "1,some text\n".repeat(10_000).getBytes(UTF_8);
        OutputStream in = process.getOutputStream();
        in.write("id,name\n".getBytes(UTF_8));
        while (out.toFile().list().length == 0) {
            in.write(rows);
        }
        // Unlike the process's own method, this leaves its input open.
        process.toHandle().destroy();
        assertThat(process.waitFor()).isPositive();
        assertThat(out).isEmptyDirectory();
    }
}
