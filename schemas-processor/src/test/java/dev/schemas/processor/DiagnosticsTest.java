package dev.schemas.processor;

import static dev.schemas.processor.Compiling.compile;
import static dev.schemas.processor.Compiling.messages;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compilation;
import dev.schemas.processor.internal.model.Mistake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class DiagnosticsTest {
    /** In diagnostics.txt, each case is a title, source, and on the lines at fault a comment with the whole message. */
    @TestFactory
    Stream<DynamicTest> eachMistakeIsReportedAtItsLine() throws IOException {
        String cases = Files.readString(Path.of("src/test/resources/diagnostics.txt"));
        return Pattern.compile("(?m)^== ")
                .splitAsStream(cases)
                .filter(text -> !text.isEmpty())
                .map(text -> {
                    List<String> lines = text.lines().toList();
                    List<String> expected = new ArrayList<>();
                    for (int line = 1; line < lines.size(); line++) {
                        String[] parts = lines.get(line).split(" // ", -1);
                        for (int i = 1; i < parts.length; i++) {
                            expected.add(line + ": " + parts[i]);
                        }
                    }
                    return DynamicTest.dynamicTest(lines.get(0), () -> {
                        Compilation compilation = compile(text.substring(text.indexOf('\n') + 1));
                        assertThat(messages(compilation)).containsExactlyInAnyOrderElementsOf(expected);
                        assertThat(compilation.status()).isEqualTo(Compilation.Status.FAILURE);
                    });
                });
    }

    @Test
    void missingTypeOrConstantIsNamedOnceTheRoundsAreOver() {
        assertThat(messages(compile("""
                @Schema record A(int id,
                    List<Missing> things) {}
                @Schema record B(
                    @Default(Nowhere.VALUE) String text) {}
                """)))
                .contains(
                        "2: [SCH110] things refers to a type or constant that does not compile",
                        "4: [SCH110] text refers to a type or constant that does not compile")
                .noneMatch(message -> message.contains("SCH902"));
    }

    @Test
    void recordThatDoublesAtEachLevelIsRefusedBeforeItExplodes() {
        String levels = IntStream.range(1, 40)
                .mapToObj(i -> "@Schema(targets = \"duckdb\") record L%s(L%s a, L%2$s b) {}\n".formatted(i, i - 1))
                .collect(Collectors.joining());
        assertThat(messages(compile("@Schema record L0(int a, int b) {}\n" + levels)))
                .contains(
                        "16: [SCH111] L15 has more than 50,000 fields or 200 levels, counting those of nested records")
                .hasSize(1);
    }

    @Test
    void wrongOptionsAreErrors() {
        assertThat(messages(compile(
                        "@Schema record A(int id) {}",
                        "-Aschemas.lock.update=yes",
                        "-Aschemas.lock",
                        "-Aschemas.pipeline.timeout=0")))
                .containsExactly(
                        "-1: [SCH901] -Aschemas.lock must be a folder",
                        "-1: [SCH901] -Aschemas.lock.update must be true or false",
                        "-1: [SCH901] -Aschemas.pipeline.timeout must be a whole number of seconds");
    }

    @Test
    void manualExplainsExactlyTheCodesThatExist() throws IOException {
        List<String> documented = Pattern.compile("(?m)^\\| (SCH\\d+) ")
                .matcher(Files.readString(Path.of("../docs/diagnostics.md")))
                .results()
                .map(found -> found.group(1))
                .collect(Collectors.toCollection(ArrayList::new));
        // The first is raised where the processor does not run.
        assertThat(documented.remove(0)).isEqualTo("SCH100");
        assertThat(documented)
                .containsExactlyElementsOf(
                        Arrays.stream(Mistake.values()).map(Mistake::code).toList());
    }
}
