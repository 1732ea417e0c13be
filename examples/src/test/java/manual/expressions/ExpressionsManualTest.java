package manual.expressions;

import static dev.schemas.Exprs.listOf;
import static dev.schemas.Exprs.returning;
import static dev.schemas.testing.FlowAssert.assertThatFlow;
import static java.time.temporal.ChronoUnit.DAYS;
import static manual.expressions.TaskSchema.TASK;
import static manual.expressions.TicketSchema.TICKET;
import static org.assertj.core.api.Assertions.assertThat;

import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.Table;
import dev.schemas.expr.Col;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import manual.expressions.Ticket.BankCard;
import manual.expressions.Ticket.Priority;
import manual.expressions.Ticket.Task;
import org.junit.jupiter.api.Test;

class ExpressionsManualTest {
    private final Table<Ticket> tickets = Table.of(
            TICKET,
            List.of(
                    new Ticket(
                            " Printer #42 jams",
                            Priority.HIGH,
                            Instant.parse("2024-03-30T23:30:00Z"),
                            List.of(new Task("look", 5), new Task("order", 20), new Task("mend", 40)),
                            Map.of("site", "Lyon"),
                            new BankCard("4111")),
                    new Ticket(
                            "Lamp",
                            Priority.LOW,
                            Instant.parse("2024-06-01T08:00:00Z"),
                            List.of(),
                            Map.of(),
                            new Ticket.Free())));

    @Test
    void textAndTimes() {
        // snippet: text-and-times
        Flow<Row> pressing = tickets.filter(TICKET.priority.in(Priority.HIGH, Priority.URGENT))
                .select(
                        TICKET.title.trim().upper().as("title"),
                        TICKET.title.extract("#(\\d+)", 1).toLong().as("asset"),
                        TICKET.openedAt
                                .atZone(ZoneId.of("Europe/Paris"))
                                .toDate()
                                .plus(7, DAYS)
                                .as("due"));
        // end snippet
        assertThat(pressing.single().values()).containsExactly("PRINTER #42 JAMS", 42L, LocalDate.of(2024, 4, 7));
    }

    @Test
    void translations() {
        // snippet: translate
        Flow<Row> hours = tickets.add(
                "hours",
                TICKET.priority.translateStrictly(Map.of(Priority.LOW, 72, Priority.HIGH, 8, Priority.URGENT, 1)));
        // end snippet
        assertThat(hours.collect().column("hours")).containsExactly(8, 72);
        assertThat(tickets.set(TICKET.priority, TICKET.priority.translate(Map.of(Priority.HIGH, Priority.URGENT)))
                        .toList())
                .extracting(Ticket::priority)
                .containsExactly(Priority.URGENT, Priority.LOW);
    }

    @Test
    void listsMapsAndUnions() {
        // snippet: lists
        Flow<Row> work = tickets.select(
                TICKET.tasks
                        .filter(TICKET.tasks.minutes.ge(10))
                        .sortBy(TICKET.tasks.minutes.desc())
                        .transform(TICKET.tasks.name)
                        .join(", ")
                        .as("long_tasks"),
                TICKET.tasks.reduce(TICKET.tasks.minutes.sum()).orElse(0).as("minutes"),
                TICKET.labels.get("site").as("site"),
                TICKET.payment.isCase(BankCard.class).as("by_card"));
        // end snippet
        assertThat(work.toList())
                .extracting(Row::values)
                .containsExactly(List.of("mend, order", 65L, "Lyon", true), Arrays.asList("", 0L, null, false));
        assertThat(tickets.column(TICKET.payment.caseName())).containsExactly("bank_card", "free");
        assertThat(tickets.set(TICKET.tasks, TICKET.tasks.reversed().slice(0, 1))
                        .toList()
                        .get(0)
                        .tasks())
                .containsExactly(new Task("mend", 40));
    }

    @Test
    void ownFunctions() {
        // snippet: function
        Col label = returning(String.class)
                .apply(
                        TICKET.title,
                        TICKET.priority.valuesAs(Priority.class),
                        (title, priority) -> "!".repeat(priority.ordinal()) + title.strip());
        // end snippet
        assertThat(tickets.column(label)).containsExactly("!Printer #42 jams", "Lamp");
        Col task =
                returning(TASK).orNull().apply(TICKET.title, title -> title.length() > 4 ? null : new Task(title, 1));
        assertThat(tickets.column(task.get("name"))).containsExactly(null, "Lamp");
        assertThat(tickets.tail(1)
                        .set("tasks", listOf(task.required()))
                        .as(TICKET)
                        .single()
                        .tasks())
                .containsExactly(new Task("Lamp", 1));
    }

    @Test
    void makingAndReadingTables() {
        // snippet: tables
        Table<Row> byRow = Table.header("city", "people")
                .row("Oslo", 709_000)
                .row("Atlantis", null)
                .build();
        Table<Row> byColumn = Table.ofColumn("city", List.of("Oslo", "Rome")).with("area", new double[] {454, 1285});
        // end snippet
        assertThat(byRow.rowType()).hasToString("{city: String, people: int?}");
        assertThat(byColumn.column("area").getDouble(1)).isEqualTo(1285);
        assertThat(byRow + "\n").isEqualTo("""
                city      people
                --------  ------
                Oslo      709000
                Atlantis    null
                """);
        // snippet: columns
        Ticket last = tickets.get(tickets.size() - 1);
        List<String> titles = tickets.column(TICKET.title);
        int[] taskCounts = tickets.column(TICKET.tasks.size()).toIntArray();
        // end snippet
        assertThat(titles).endsWith(last.title());
        assertThat(taskCounts).containsExactly(3, 0);
    }

    @Test
    void comparingTables() {
        // snippet: assert
        assertThatFlow(tickets.countBy(TICKET.priority))
                .inAnyOrder()
                .isEqualTo(Table.header("priority", "count")
                        .row("LOW", 1)
                        .row("HIGH", 1)
                        .build());
        // end snippet
    }
}
