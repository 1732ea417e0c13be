package dev.schemas.notebook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.HashMap;
import jdk.jshell.tool.JavaShellToolBuilder;
import org.junit.jupiter.api.Test;

/** Types into the JDK's own shell. */
class JShellTest {
    @Test
    void tablesAndPrintersAreShownAsText() throws Exception {
        String typed = """
                import dev.schemas.*
                var cities = Table.header("city", "people").row("Oslo", 709_000).row("Rome", null).build()
                cities.filter(Exprs.col("people").gt(1)).select("city").collect()
                cities.printer().maxRows(1)
                /exit
                """;
        ByteArrayOutputStream screen = new ByteArrayOutputStream();
        JavaShellToolBuilder.builder()
                .in(new ByteArrayInputStream(typed.getBytes(UTF_8)), null)
                .out(new PrintStream(screen, true, UTF_8))
                .persistence(new HashMap<>())
                .promptCapture(true)
                .start("--execution", "local", "--no-startup", "--class-path", System.getProperty("java.class.path"));
        assertThat(screen.toString(UTF_8).replace("\r", ""))
                .contains(
                        "city  people\n----  ------\nOslo  709000\nRome    null",
                        "city\n----\nOslo",
                        "2 rows, 1 shown");
    }
}
