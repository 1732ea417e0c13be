package dev.schemas.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Files from other writers. */
public final class Corpus {
    private Corpus() {}

    public static Path path(String name) {
        Path path = Path.of(System.getProperty("corpus", "corpus"), name);
        assumeTrue(Files.exists(path) || System.getenv("CI") != null, "there is no corpus at " + path);
        return path;
    }
}
