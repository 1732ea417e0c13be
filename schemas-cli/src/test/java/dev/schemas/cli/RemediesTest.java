package dev.schemas.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RemediesTest {
    @Test
    void everyPhraseThatIsRespeltIsStillInAMessageOfTheLibrary() throws IOException {
        List<String> unseen = new ArrayList<>(Remedies.PHRASES.keySet());
        for (String module : List.of("core", "runtime", "parquet", "hive", "connectors")) {
            try (Stream<Path> files = Files.walk(Path.of("../schemas-" + module))) {
                for (Path file : files.filter(RemediesTest::isMainSource).toList()) {
                    String joined = Files.readString(file).replaceAll("\"\\s*\\+\\s*\"", "");
                    List<String> code = joined.lines()
                            .filter(line -> !line.strip().matches("[/*].*"))
                            .toList();
                    unseen.removeIf(phrase -> code.stream().anyMatch(line -> line.contains(phrase)));
                }
            }
        }
        assertThat(unseen).as("phrases to reword in Remedies").isEmpty();
    }

    private static boolean isMainSource(Path file) {
        return file.toString().replace('\\', '/').matches(".*/src/main/.*\\.java");
    }
}
