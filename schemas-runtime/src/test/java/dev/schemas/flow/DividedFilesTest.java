package dev.schemas.flow;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.Report;
import dev.schemas.csv.Csv;
import dev.schemas.io.Scan;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.Source;
import dev.schemas.json.Json;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The parts of a divided file give the rows, bad rows, lines and errors of the whole. */
class DividedFilesTest {
    private static final RowType TYPE = Fixtures.type("n", Scalar.INT64, "text", Scalar.TEXT);

    @TempDir
    Path folder;

    private record Divided(Source whole) implements Source {
        @Override
        public String name() {
            return whole.name();
        }

        @Override
        public RowType discover() {
            return TYPE;
        }

        @Override
        public Scan plan(ScanRequest request) throws IOException {
            return new Scan(whole.plan(request).splits().get(0).divide(1), List.of(), List.of());
        }
    }

    @Test
    void csvIsCutOnlyBetweenRows() throws IOException {
        String text = "\uFEFFskipped\r\nA title\r\nn,text\r\n" + csvRows() + "total,\r\n";

        assertSame(Csv.file(write("a.csv", text, UTF_8)).skipLines(1).skipLastLines(1), true);
    }

    @Test
    void jsonLinesKeepTheirNumbers() throws IOException {
        assertSame(Json.file(write("a.jsonl", "\uFEFF" + jsonRows("\r\n"), UTF_8)), true);
    }

    @Test
    void whatCannotBeCutStaysWhole() throws IOException {
        assertSame(Csv.file(write("wide.csv", "\uFEFFn,text\n" + csvRows(), UTF_16LE)), false);
        assertSame(Json.file(write("array.json", "[" + jsonRows(",\n") + "]", UTF_8)), false);
    }

    @Test
    void damageIsReportedAtItsOwnLine() throws IOException {
        Csv file = Csv.file(write("cut.csv", "n,text\n" + csvRows() + "1,\"never closed\n", UTF_8));
        Job job = Job.create().rejects(folder.resolve("rejects.csv"));

        assertThatThrownBy(() -> job.count(Flow.read(new Divided(file), TYPE)))
                .hasMessageContaining("never closed")
                .hasMessage(
                        catchThrowable(() -> job.count(Flow.read(file, TYPE))).getMessage());
    }

    /** Most line breaks are quoted, and what follows one looks like a row. */
    private static String csvRows() {
        return IntStream.range(0, 30_000)
                .mapToObj(n ->
                        (n % 7001 == 0 ? "bad" : n) + ",\"é\r\n1,x\n\"\"2\"\",y\"\r\n" + (n % 5000 == 0 ? "\r\n" : ""))
                .collect(Collectors.joining());
    }

    private static String jsonRows(String separator) {
        return IntStream.range(0, 30_000)
                .mapToObj(n -> "{\"n\": " + (n % 7001 == 0 ? "\"bad\"" : n) + ", \"text\": \"é\"}"
                        + (n % 5000 == 0 ? "\n" : ""))
                .collect(Collectors.joining(separator));
    }

    private Path write(String name, String text, Charset charset) throws IOException {
        return Files.writeString(folder.resolve(name), text, charset);
    }

    private void assertSame(Source file, boolean divisible) throws IOException {
        Source divided = new Divided(file);
        int parts = divided.plan(ScanRequest.all(TYPE)).splits().size();

        assertThat(divisible ? parts > 2 : parts == 1).as("%d parts", parts).isTrue();
        assertThat(outcome(divided).equals(outcome(file))).isTrue();
    }

    private List<Object> outcome(Source source) throws IOException {
        Path out = folder.resolve("out.csv");
        Path rejects = folder.resolve("rejects.csv");
        Report report = Job.create()
                .rejects(rejects)
                .write(Flow.read(source, TYPE), out)
                .run();
        assertThat(report.rowsRejected()).isEqualTo(5);
        return List.of(Files.readString(out), Files.readString(rejects), report.skippedLines());
    }
}
