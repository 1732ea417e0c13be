package dev.schemas.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TextLinesTest {
    @TempDir
    Path folder;

    private List<String> lines(byte[] bytes) throws IOException {
        List<String> lines = new ArrayList<>();
        try (TextLines in = new TextLines(
                new DataFile(Files.write(folder.resolve("a.txt"), bytes).toString()))) {
            for (String line = in.next(); line != null; line = in.next()) {
                lines.add(line);
                assertThat(in.number()).isEqualTo(lines.size());
            }
        }
        return lines;
    }

    @Test
    void linesOfAnyLengthEndInEitherWayOrWithTheFile() throws IOException {
        String wide = "é".repeat(100_000);
        assertThat(lines(("\ufeffa\r\n\n" + wide + "\nb").getBytes(UTF_8))).containsExactly("a", "", wide, "b");
        assertThat(lines("a\n".getBytes(UTF_8))).containsExactly("a");
        assertThat(lines(new byte[0])).isEmpty();
    }

    @Test
    void otherBytesAndEndlessLinesAreErrorsWithTheirLine() {
        assertThatThrownBy(() -> lines(new byte[] {'a', '\n', (byte) 0xe9}))
                .hasMessageContaining("a.txt:2: the line is not valid UTF-8");
        assertThatThrownBy(() -> lines(new byte[65 << 20])).hasMessageContaining("a.txt:1: the line is longer");
    }
}
