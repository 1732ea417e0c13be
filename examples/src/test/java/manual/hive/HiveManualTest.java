package manual.hive;

import static manual.hive.PricedSaleSchema.PRICED_SALE;
import static manual.hive.SaleSchema.SALE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.schemas.Flow;
import dev.schemas.annotation.Default;
import dev.schemas.annotation.Partition;
import dev.schemas.annotation.Schema;
import dev.schemas.hive.Hive;
import dev.schemas.hive.HiveTable;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** The snippets of docs/hive.md. Another version of Hadoop, and SLF4J 2, are on this class path. */
class HiveManualTest {
    // snippet: sale
    @Schema(table = "sales")
    record Sale(
            long id,
            Instant soldAt,
            @Partition String country,
            @Partition LocalDate day) {}
    // end snippet

    @Schema(table = "sales")
    record PricedSale(
            long id,
            Instant soldAt,
            @Partition String country,
            @Partition LocalDate day,
            @Default("0") long cents) {}

    @Test
    void salesAreLoadedReadDroppedAndMigrated() throws SQLException {
        String server = System.getenv("SCHEMAS_TEST_HIVE");
        assumeTrue(server != null || System.getenv("CI") != null, "SCHEMAS_TEST_HIVE is not set");
        String database = "manual_" + UUID.randomUUID().toString().replace("-", "");
        try (Connection connection = DriverManager.getConnection(server);
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE DATABASE " + database);
            try {
                run(server.replace("/default", "/" + database));
            } finally {
                statement.execute("DROP DATABASE " + database + " CASCADE");
            }
        }
    }

    private static void run(String url) {
        Instant noon = Instant.parse("2024-05-01T12:00:00Z");
        Sale first = new Sale(1, noon, "DE", LocalDate.of(2024, 5, 1));
        Sale second = new Sale(2, noon.plusSeconds(86_400), "FR", LocalDate.of(2024, 5, 2));
        Flow<Sale> sales = Flow.of(SALE, List.of(first, second));

        // snippet: load and read
        HiveTable table = Hive.table(url, "sales");
        sales.write(table.replacePartitions());

        List<Sale> german = Flow.read(table, SALE).filter(SALE.country.eq("DE")).toList();
        List<Sale> late = Flow.read(Hive.query(url, "SELECT * FROM sales WHERE sold_at > ?", noon), SALE)
                .toList();
        // end snippet
        assertThat(german).containsExactly(first);
        assertThat(late).containsExactly(second);

        // snippet: partitions
        List<String> dropped = table.dropPartitions(Map.of("day", LocalDate.of(2024, 5, 1)));
        List<String> left = table.partitions();
        // end snippet
        assertThat(dropped).containsExactly("country=DE/day=2024-05-01");
        assertThat(left).containsExactly("country=FR/day=2024-05-02");

        // snippet: migrate
        List<String> statementsRun = table.migrate(PRICED_SALE);
        // end snippet
        assertThat(statementsRun).hasSize(1);
        assertThat(Flow.read(table, PRICED_SALE).single().cents()).isZero();
    }
}
