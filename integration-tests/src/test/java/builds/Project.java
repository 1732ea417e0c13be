package builds;

import static org.assertj.core.api.Assertions.assertThat;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.databind.JsonNode;
import com.palantir.javapoet.JavaFile;
import dev.schemas.Flow;
import dev.schemas.annotation.Schema;
import dev.schemas.processor.SchemaProcessor;
import dev.schemas.record.RecordSchema;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Assumptions;

/** A user's project in a folder, built against the library's jars. */
record Project(Path root) {
    /** What a user's code is compiled against. */
    static final List<Path> LIBRARY = List.of(
            jar(Schema.class, "dev.schemas.annotation"),
            jar(RecordSchema.class, "dev.schemas.core"),
            jar(Flow.class, "dev.schemas"),
            location(Nullable.class),
            location(JsonNode.class),
            location(JsonFactory.class),
            location(JsonValue.class),
            location(JavaDoubleParser.class));

    /** The processor and what it depends on, which leaves out the runtime. */
    static final List<Path> PROCESSOR = Stream.concat(
                    Stream.of(jar(SchemaProcessor.class, "dev.schemas.processor"), location(JavaFile.class)),
                    LIBRARY.stream().filter(jar -> !jar.equals(LIBRARY.get(2))))
            .toList();

    /** How a tool ended, and what it printed. */
    record Result(int status, String output) {
        Result succeeds() {
            assertThat(status).as(output).isZero();
            return this;
        }

        Result fails() {
            assertThat(status).as(output).isNotZero();
            return this;
        }
    }

    Path classes() {
        return root.resolve("classes");
    }

    Project write(String path, String text) throws IOException {
        Files.createDirectories(root.resolve(path).getParent());
        Files.writeString(root.resolve(path), text);
        return this;
    }

    Project source(String path, String text) throws IOException {
        return write("src/main/java/" + path, text);
    }

    /** Returns javac's arguments for all sources. Later options win over earlier ones. */
    List<String> arguments(String... options) throws IOException {
        Files.createDirectories(classes());
        List<String> arguments = new ArrayList<>(
                List.of("-encoding", "UTF-8", "-d", classes().toString(), "-processorpath", path(PROCESSOR)));
        if (!List.of(options).contains("-cp")) {
            arguments.addAll(List.of("-cp", path(LIBRARY)));
        }
        arguments.addAll(List.of(options));
        try (Stream<Path> files = Files.walk(root.resolve("src"))) {
            files.map(Path::toString)
                    .filter(name -> name.endsWith(".java"))
                    .sorted()
                    .forEach(arguments::add);
        }
        return arguments;
    }

    Result javac(String... options) throws IOException {
        return tool("javac", arguments(options).toArray(String[]::new));
    }

    /** Runs a program in the project's folder, on the JDK of this test. */
    Result run(Path program, List<String> arguments) throws IOException, InterruptedException {
        Path log = Files.createTempFile(root, "run", ".log");
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(Stream.of(program.toString()), arguments.stream())
                        .toList())
                .directory(root.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        Process process = builder.start();
        try {
            return new Result(process.waitFor(), Files.readString(log));
        } finally {
            process.destroy();
        }
    }

    /** Runs a main class and returns what it printed. */
    String java(String mainClass, Path... more) throws IOException, InterruptedException {
        String classPath = path(LIBRARY, classes()) + File.pathSeparator + path(List.of(more));
        return run(
                        Path.of(System.getProperty("java.home"), "bin", "java"),
                        List.of("-Dfile.encoding=UTF-8", "-cp", classPath, mainClass))
                .succeeds()
                .output()
                .strip();
    }

    /** Finds a program through an environment variable. Without it the test is skipped, except in CI. */
    static Path program(String homeVariable, String name) {
        String home = System.getenv(homeVariable);
        Assumptions.assumeTrue(
                home != null || System.getenv("CI") != null, "set " + homeVariable + " to run this test");
        assertThat(home).as(homeVariable).isNotNull();
        return Path.of(home, "bin", name);
    }

    static String path(List<Path> entries, Path... more) {
        return Stream.concat(entries.stream(), Stream.of(more))
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator));
    }

    static Result tool(String name, String... arguments) {
        StringWriter output = new StringWriter();
        PrintWriter printer = new PrintWriter(output);
        return new Result(
                ToolProvider.findFirst(name).orElseThrow().run(printer, printer, arguments), output.toString());
    }

    static Path location(Class<?> member) {
        try {
            return Path.of(
                    member.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Under {@code mvn verify} these are the packaged jars. Before that phase there are only folders, which are packed here. */
    private static Path jar(Class<?> member, String module) {
        Path found = location(member);
        if (!Files.isDirectory(found)) {
            return found;
        }
        Path jar = Path.of("target", module + ".jar").toAbsolutePath();
        tool("jar", "--create", "--file", jar.toString(), "-C", found.toString(), ".")
                .succeeds();
        return jar;
    }
}
