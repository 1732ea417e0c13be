package dev.schemas.examples.hourly;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.error.DataException;
import dev.schemas.examples.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HourlyTest {
    private static final List<String> ORDERS = List.of("1|PAID|7|6.00|10:30", "2|PLACED|7|3.00|10:20");
    private static final List<String> LINES = List.of("1|ink|2|1.50", "1|pen|2|1.50", "2|pad|2|1.50");

    @AutoClose
    private final Scratch postgres = Scratch.postgres();

    @TempDir
    Path folder;

    HourlyTest() throws SQLException {}

    @BeforeEach
    void loadTheFirstHour() throws Exception {
        load(
                event("10:30", 1, "PAID", "pen", "ink"),
                event("10:20", 2, "PLACED", "pad"),
                event("10:10", 1, "PLACED", "pen", "cap"));
        postgres.run("ALTER TABLE order_lines ADD FOREIGN KEY (order_id) REFERENCES orders");
    }

    @Test
    void eachOrderIsStoredAsItsLatestEventHasIt() throws Exception {
        assertThat(orders()).isEqualTo(ORDERS);
        assertThat(lines()).isEqualTo(LINES);
    }

    @Test
    void nextHourUpdatesAndAddsOrdersAndRemovesLostLines() throws Exception {
        load(event("11:10", 1, "SHIPPED", "pen"), event("11:20", 2, "CANCELLED"), event("11:30", 3, "PLACED", "cap"));

        assertThat(orders())
                .containsExactly("1|SHIPPED|7|3.00|11:10", "2|CANCELLED|7|0.00|11:20", "3|PLACED|7|3.00|11:30");
        assertThat(lines()).containsExactly("1|pen|2|1.50", "3|cap|2|1.50");
    }

    @Test
    void lateRepeatedAndNoEventsChangeNothing() throws Exception {
        load(event("10:15", 1, "PLACED", "cap"), event("10:20", 2, "PLACED", "pad"));
        load();

        assertThat(orders()).isEqualTo(ORDERS);
        assertThat(lines()).isEqualTo(LINES);
    }

    @Test
    void lineThatTheDatabaseRefusesLeavesBothTablesAsTheyWere() throws Exception {
        assertThatThrownBy(() -> load(event("11:10", 1, "SHIPPED", "pen"), event("11:20", 3, "PLACED", "cap", "cap")))
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("order_lines", "duplicate key");

        assertThat(orders()).isEqualTo(ORDERS);
        assertThat(lines()).isEqualTo(LINES);
    }

    private void load(String... events) throws IOException {
        Path file = Files.writeString(folder.resolve("events.jsonl"), String.join("", events));
        Hourly.main(new String[] {file.toString(), postgres.url()});
    }

    private static String event(String time, int order, String status, String... skus) {
        String lines = Arrays.stream(skus)
                .map("{\"sku\": \"%s\", \"quantity\": 2, \"price\": 1.5}"::formatted)
                .collect(Collectors.joining(", "));
        return """
                {"at": "2024-05-01T%s:00Z", "order": {"id": %s, "status": "%s", \
                "customer": {"id": 7, "name": "Shop"}, "lines": [%s]}}
                """.formatted(time, order, status, lines);
    }

    private List<String> orders() throws SQLException {
        return postgres.select(
                "SELECT id, status, customer_id, total, to_char(updated_at AT TIME ZONE 'UTC', 'HH24:MI')"
                        + " FROM orders ORDER BY id");
    }

    private List<String> lines() throws SQLException {
        return postgres.select("SELECT * FROM order_lines ORDER BY order_id, sku");
    }
}
