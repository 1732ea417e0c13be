package manual.expressions;

import dev.schemas.annotation.*;
import java.time.Instant;
import java.util.List;
import java.util.Map;

// snippet: ticket
@Schema
public record Ticket(
        String title,
        Priority priority,
        Instant openedAt,
        List<Task> tasks,
        Map<String, String> labels,
        Payment payment) {
    public enum Priority {
        LOW,
        HIGH,
        URGENT
    }

    @Schema
    public record Task(String name, int minutes) {}

    @Schema
    public sealed interface Payment {}

    @Schema
    public record BankCard(String number) implements Payment {}

    public record Free() implements Payment {}
}
// end snippet
