package dev.schemas.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@code bin/schemas} in a small checkout, whose {@code mvn} copies in a jar that leads to this build's classes. */
@DisabledOnOs(OS.WINDOWS)
@Timeout(180)
class LauncherTest {
    @TempDir
    Path folder;

    private Shell files;

    @BeforeEach
    void checkOut() throws IOException {
        files = new Shell(folder);
        files.write("check out/bin/schemas", Files.readString(Path.of("../bin/schemas")));
        for (String name : List.of("pom.xml", "schemas-cli/pom.xml", "schemas-cli/src/main/Main.java")) {
            files.write("check out/" + name, "");
        }
        files.write("tools/mvn", """
                #!/bin/sh
                echo "noise of the build"
                cat >/dev/null
                mkdir -p schemas-cli/target && cp ../made.jar schemas-cli/target/schemas-cli.jar
                """);
        assertThat(folder.resolve("tools/mvn").toFile().setExecutable(true)).isTrue();
        Files.createSymbolicLink(folder.resolve("tools/schemas"), Path.of("../check out/bin/schemas"));

        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes()
                .put(
                        Attributes.Name.CLASS_PATH,
                        Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                                .map(entry -> Path.of(entry).toUri().toString())
                                .collect(Collectors.joining(" ")));
        new JarOutputStream(Files.newOutputStream(folder.resolve("made.jar")), manifest).close();
    }

    @Test
    void buildsOnlyWhenNeededAndKeepsTheBuildAwayFromTheData() throws Exception {
        files.write("in.txt", "id\n7\n");
        Shell.Result first = launch("convert", "-", "-", "--from", "csv", "--to", "jsonl");
        assertThat(first.failed(0)).contains("building").doesNotContain("noise");
        assertThat(first.out()).isEqualTo("{\"id\":7}\n");

        files.write("städte.csv", "größe\n1\n");
        assertThat(launch("sort", "städte.csv", "-", "--to", "csv", "--by", "größe")
                        .done())
                .isEqualTo("größe\n1\n");

        Files.setLastModifiedTime(
                folder.resolve("check out/schemas-cli/src/main/Main.java"), FileTime.from(Instant.now()));
        assertThat(launch("head").failed(2)).contains("building", "Missing required parameter");
    }

    @Test
    void aFailedBuildShowsItsLog() throws Exception {
        files.write("in.txt", "");
        Files.delete(folder.resolve("made.jar"));
        Shell.Result result = launch("--version");
        assertThat(result.failed(1)).contains("the build failed", "noise of the build");
        assertThat(result.out()).isEmpty();
    }

    private Shell.Result launch(String... arguments) throws Exception {
        // A script holds the words, since the test's own encoding for arguments may not.
        files.write("run.sh", "exec sh tools/schemas " + String.join(" ", arguments) + " <in.txt 2>err.txt\n");
        ProcessBuilder builder = new ProcessBuilder("sh", "run.sh").directory(folder.toFile());
        Map<String, String> environment = builder.environment();
        environment.put("PATH", folder.resolve("tools") + File.pathSeparator + System.getenv("PATH"));
        environment.put("JAVA_HOME", System.getProperty("java.home"));
        environment.put("LC_ALL", "C");
        environment.remove("JAVA_TOOL_OPTIONS");
        Process process = builder.start();
        byte[] out = process.getInputStream().readAllBytes();
        return new Shell.Result(process.waitFor(), out, files.read("err.txt"));
    }
}
