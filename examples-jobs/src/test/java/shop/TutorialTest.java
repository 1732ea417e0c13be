package shop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows docs/tutorial.md in an empty folder, and holds the page to what is printed. */
class TutorialTest {
    private static final String CLASS_PATH = System.getProperty("java.class.path");
    private static final String MAVEN = "mvn -q compile exec:java -Dexec.mainClass=";

    @TempDir
    Path folder;

    @Test
    void eachCommandPrintsWhatThePageShows() throws Exception {
        Files.writeString(folder.resolve("orders.csv"), blocks("csv").get(0));
        List<String> sessions = List.of(String.join("", blocks("console")).split("(?m)^\\$ "));

        assertThat(sessions).hasSize(6);
        for (String session : sessions.subList(1, sessions.size())) {
            String[] commandAndOutput = session.split("\n", 2);
            assertThat(run(commandAndOutput[0])).as(commandAndOutput[0]).contains(commandAndOutput[1]);
        }
        assertThat(Files.readString(folder.resolve("rejects.csv")))
                .contains("1003,31.05.2024,DE,0,5.25,", "1005,31.05.2024,France");
    }

    @Test
    void theMistakeFailsTheCompilationWithTheMessageThatThePageShows() throws IOException {
        Path order =
                Files.writeString(folder.resolve("Order.java"), blocks("java").get(0));
        Path sales = Files.writeString(
                folder.resolve("Sales.java"),
                blocks("java").get(1).replace("groupBy(ORDER.country)", "groupBy(ORDER.coupon)"));
        ByteArrayOutputStream errors = new ByteArrayOutputStream();

        int status = ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        null,
                        errors,
                        "-processorpath",
                        CLASS_PATH,
                        "-cp",
                        CLASS_PATH,
                        "-d",
                        folder.toString(),
                        order.toString(),
                        sales.toString());

        assertThat(status).isEqualTo(1);
        assertThat(errors.toString(UTF_8)).contains(blocks("text").get(0));
    }

    /** Starts the class that the launcher or Maven would. */
    private String run(String command) throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> words = new ArrayList<>(List.of(java, "-XX:TieredStopAtLevel=1", "-cp", CLASS_PATH));
        words.addAll(List.of(command.replace(MAVEN, "")
                .replaceFirst("^schemas", "dev.schemas.cli.Main")
                .split(" ")));
        Process process = new ProcessBuilder(words)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        process.waitFor();
        return output;
    }

    private static List<String> blocks(String language) throws IOException {
        return Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(Path.of("..", "docs", "tutorial.md")))
                .results()
                .map(block -> block.group(1))
                .toList();
    }
}
