package dev.schemas.examples;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

final class Corpus {
    private Corpus() {}

    /** Returns a file or folder of real data; without the corpus, the test is skipped outside CI. */
    static Path real(String name) {
        Path path = Path.of(System.getProperty("corpus", "none"), "real", name);
        assumeTrue(Files.exists(path) || System.getenv("CI") != null, "the corpus is absent");
        return path;
    }
}
