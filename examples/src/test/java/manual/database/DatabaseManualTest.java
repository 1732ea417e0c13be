package manual.database;

import static manual.database.NewOrderSchema.NEW_ORDER;
import static manual.database.OrderSchema.ORDER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.Flow;
import dev.schemas.annotation.Default;
import dev.schemas.annotation.Key;
import dev.schemas.annotation.Min;
import dev.schemas.annotation.RenamedFrom;
import dev.schemas.annotation.Schema;
import dev.schemas.ddl.Change;
import dev.schemas.ddl.Dialects;
import dev.schemas.ddl.SchemaDiff;
import dev.schemas.error.DataException;
import dev.schemas.jdbc.Jdbc;
import dev.schemas.jdbc.JdbcTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The snippets of docs/ddl.md and docs/jdbc.md. */
class DatabaseManualTest {
    // snippet: order table
    @Schema(table = "orders")
    record Order(
            @Key long id,
            Instant placedAt,
            @Default("-1") long customerId,
            @Min(1) int quantity) {}
    // end snippet

    @Schema(table = "orders")
    record NewOrder(
            @Key long id,
            Instant placedAt,
            @RenamedFrom("customer_id") @Default("-1") long buyerId,
            @Min(1) int quantity,
            @Default("web") String channel) {}

    private static final Instant NOON = Instant.parse("2024-05-01T12:00:00Z");
    private static final Order FIRST = new Order(1, NOON, 7, 2);
    private static final Order SECOND = new Order(2, NOON, 8, 3);

    private final String url = "jdbc:h2:mem:" + UUID.randomUUID();
    private final Flow<Order> orders = Flow.of(ORDER, List.of(FIRST, SECOND));
    private Connection connection;
    private Statement statement;

    @BeforeEach
    void connect() throws SQLException {
        connection = DriverManager.getConnection(url);
        statement = connection.createStatement();
    }

    @AfterEach
    void disconnect() throws SQLException {
        connection.close();
    }

    @Test
    void manualShowsTheScriptThatARecordGives() throws IOException {
        // snippet: ddl
        String script = ORDER.ddl("postgresql");
        // end snippet
        assertThat(Files.readString(Path.of("../docs/ddl.md"))).contains("```sql\n" + script + "```");
    }

    @Test
    void diffGivesStatementsThatKeepTheRows() throws SQLException {
        orders.write(Jdbc.table(url, "orders"));
        // snippet: diff
        SchemaDiff diff = SchemaDiff.between(ORDER.table(), NEW_ORDER.table());
        List<Change> breaking = diff.breaking();
        List<String> statements = Dialects.named("h2").alter(diff);
        // end snippet
        assertThat(breaking).isEmpty();
        for (String sql : statements) {
            statement.execute(sql);
        }
        assertThat(count("orders WHERE buyer_id = 7 AND channel = 'web'")).isEqualTo(1);
    }

    @Test
    void tableIsLoadedUpsertedAndRead() {
        Order changed = new Order(2, NOON, 8, 9);
        Flow<Order> changes = Flow.of(ORDER, List.of(changed));
        // snippet: load and read
        orders.write(Jdbc.table(url, "orders"));
        changes.write(Jdbc.table(url, "orders").upsert());

        List<Order> all = Flow.read(Jdbc.table(url, "orders"), ORDER).toList();
        List<Order> large = Flow.read(Jdbc.query(url, "SELECT * FROM orders WHERE quantity > ?", 5), ORDER)
                .toList();
        // end snippet
        assertThat(all).containsExactlyInAnyOrder(FIRST, changed);
        assertThat(large).containsExactly(changed);
    }

    @Test
    void callerCommitsSeveralLoads() throws SQLException {
        Jdbc.table(url, "orders").migrate(ORDER);
        Jdbc.table(url, "order_history").migrate(ORDER);
        // snippet: own transaction
        connection.setAutoCommit(false);
        orders.write(Jdbc.table(connection, "orders").replace());
        orders.write(Jdbc.table(connection, "order_history").append());
        connection.commit();
        // end snippet
        assertThat(Flow.read(Jdbc.table(url, "order_history"), ORDER).count()).isEqualTo(2);
    }

    @Test
    void resultSetIsMappedToRecords() throws SQLException {
        orders.write(Jdbc.table(url, "orders"));
        List<Order> read = new ArrayList<>();
        Consumer<Order> consumer = read::add;
        // snippet: rows
        try (ResultSet result = statement.executeQuery("SELECT * FROM orders")) {
            Jdbc.rows(result, ORDER).forEach(consumer);
        }
        // end snippet
        assertThat(read).containsExactlyInAnyOrder(FIRST, SECOND);
    }

    @Test
    void badRowInAResultSetIsAnErrorWithItsNumber() throws SQLException {
        orders.write(Jdbc.table(url, "orders"));
        try (ResultSet result =
                statement.executeQuery("SELECT id, placed_at, 3 - quantity AS quantity FROM orders ORDER BY id")) {
            assertThatThrownBy(() -> Jdbc.rows(result, ORDER).toList())
                    .isInstanceOf(DataException.class)
                    .hasMessageContaining("result set, row 2");
        }
    }

    @Test
    void liveTableIsMigrated() throws SQLException {
        orders.write(Jdbc.table(url, "orders"));
        // snippet: drift
        JdbcTable table = Jdbc.table(url, "orders");
        List<String> differences = table.differences(NEW_ORDER);
        List<String> statementsRun = table.migrate(NEW_ORDER);
        // end snippet
        assertThat(differences).hasSize(2);
        assertThat(statementsRun).hasSize(2);
        assertThat(count("orders WHERE buyer_id = 8 AND channel = 'web'")).isEqualTo(1);
    }

    private long count(String from) throws SQLException {
        try (ResultSet result = statement.executeQuery("SELECT COUNT(*) FROM " + from)) {
            result.next();
            return result.getLong(1);
        }
    }
}
