package manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the manual to code that is compiled and run: each Java block in it must be a marked snippet of some module. */
class SnippetsTest {
    private static final Pattern SNIPPET = Pattern.compile("// snippet: [^\\n]*\\n(.*?)// end snippet", Pattern.DOTALL);
    private static final Pattern BLOCK = Pattern.compile("```java\\n(.*?)```", Pattern.DOTALL);

    @Test
    void everyJavaBlockInTheManualIsATestedSnippet() throws IOException {
        Set<String> snippets = new HashSet<>();
        for (Path source : sources()) {
            SNIPPET.matcher(Files.readString(source))
                    .results()
                    .forEach(found -> snippets.add(squeezed(found.group(1))));
        }
        List<String> untested = new ArrayList<>();
        List<Path> pages = new ArrayList<>(files(Path.of("..", "docs"), ".md"));
        pages.add(Path.of("..", "README.md"));
        for (Path page : pages) {
            BLOCK.matcher(Files.readString(page))
                    .results()
                    .filter(block -> !snippets.contains(squeezed(block.group(1))))
                    .forEach(block -> untested.add(page + ": " + block.group(1)));
        }
        assertThat(snippets).isNotEmpty();
        assertThat(untested).isEmpty();
    }

    private static List<Path> sources() throws IOException {
        List<Path> sources = new ArrayList<>();
        for (Path parent : List.of(Path.of(".."), Path.of("..", "schemas-connectors"))) {
            try (Stream<Path> modules = Files.list(parent)) {
                for (Path module : modules.toList()) {
                    if (Files.isDirectory(module.resolve("src"))) {
                        sources.addAll(files(module.resolve("src"), ".java"));
                    }
                }
            }
        }
        return sources;
    }

    /** Drops white space, so that a page may wrap lines in its own way. */
    private static String squeezed(String code) {
        return code.replaceAll("\\s+", "");
    }

    private static List<Path> files(Path folder, String extension) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(path -> path.toString().endsWith(extension) && !path.endsWith("SnippetsTest.java"))
                    .toList();
        }
    }
}
