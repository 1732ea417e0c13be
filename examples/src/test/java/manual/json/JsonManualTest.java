package manual.json;

import static manual.json.InvoiceSchema.INVOICE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.RejectFile;
import dev.schemas.Report;
import dev.schemas.annotation.*;
import dev.schemas.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JsonManualTest {
    // snippet: json records
    @Schema
    record Invoice(long id, List<Line> lines, Payment payment) {}

    @Schema
    record Line(String sku, @Default("1") int quantity) {}

    @Schema
    sealed interface Payment {}

    @Schema
    record Card(String lastDigits) implements Payment {}

    record Cash() implements Payment {}
    // end snippet

    @Schema
    record Event(Map<LocalDate, Double> byDay, JsonNode payload) {}

    private static final String TEXT =
            "{\"id\":1,\"lines\":[{\"sku\":\"a\",\"quantity\":1}],\"payment\":{\"type\":\"card\",\"last_digits\":\"42\"}}";
    private static final Invoice FIRST = new Invoice(1, List.of(new Line("a", 1)), new Card("42"));

    @TempDir
    Path folder;

    @Test
    void filesAreReadAndWritten() throws IOException {
        Path in = Files.writeString(
                folder.resolve("in.json"), "[" + TEXT + ",{\"id\":2,\"lines\":[],\"payment\":{\"type\":\"cash\"}}]");
        Path out = folder.resolve("out.json");
        // snippet: json files
        Flow<Invoice> invoices = Flow.read(in, INVOICE);
        invoices.write(Json.file(out).lines().omitNulls());
        // end snippet
        assertThat(invoices.toList()).containsExactly(FIRST, new Invoice(2, List.of(), new Cash()));
        assertThat(Files.readAllLines(out))
                .containsExactly(TEXT, "{\"id\":2,\"lines\":[],\"payment\":{\"type\":\"cash\"}}");
    }

    @Test
    void stringsAreReadAndWritten() {
        String body = "{\"payment\":{\"lastDigits\":\"42\",\"type\":\"Card\"},\"id\":1,\"lines\":[{\"sku\":\"a\"}]}";
        // snippet: json strings
        Invoice invoice = Flow.read(Json.text(body), INVOICE).toList().get(0);
        String json = Json.toText(INVOICE, invoice);
        // end snippet
        assertThat(invoice).isEqualTo(FIRST);
        assertThat(json).isEqualTo(TEXT);
    }

    @Test
    void mapsAndTreesReachRecords() throws IOException {
        String text = "{\"by_day\":{\"2024-04-03\":1.5},\"payload\":{\"a\":[true,null]}}";
        Event event = Flow.read(Json.text(text), EventSchema.EVENT).toList().get(0);
        assertThat(event)
                .isEqualTo(new Event(
                        Map.of(LocalDate.of(2024, 4, 3), 1.5), new ObjectMapper().readTree("{\"a\":[true,null]}")));
        assertThat(Json.toText(EventSchema.EVENT, event)).isEqualTo(text);
    }

    @Test
    void rejectsAreSetAsideAndMended() throws IOException {
        Path in =
                Files.writeString(folder.resolve("in.jsonl"), TEXT + "\n" + TEXT.replace("\"id\":1", "\"id\":\"two\""));
        String out = folder.resolve("out.parquet").toString();
        String rejects = folder.resolve("rejects.csv").toString();
        // snippet: rejects
        Flow<Invoice> invoices = Flow.read(in, INVOICE).check("has an id", INVOICE.id.gt(0));
        Report report = Job.create()
                .write(invoices, out)
                .rejects(rejects)
                .rejectBudget(100)
                .run();
        // end snippet
        assertThat(report.rowsRejected()).isEqualTo(1);
        Files.writeString(Path.of(rejects), Files.readString(Path.of(rejects)).replace("\"\"two\"\"", "2"));
        // snippet: mended
        Flow<Invoice> mended = Flow.read(RejectFile.of(rejects), INVOICE);
        // end snippet
        assertThat(mended.toList()).containsExactly(new Invoice(2, FIRST.lines(), FIRST.payment()));
    }
}
