package dev.schemas.hive;

import static dev.schemas.hive.DatedFlightSchema.DATED_FLIGHT;
import static dev.schemas.hive.FlightSchema.FLIGHT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.schemas.Exprs;
import dev.schemas.Flow;
import dev.schemas.annotation.Default;
import dev.schemas.annotation.Partition;
import dev.schemas.annotation.Schema;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** The flights of New York in 2013, as Hive itself counts them. */
class FlightsTest extends OnHive {
    private static final String TOTALS = "SELECT COUNT(*), SUM(distance), COUNT(arr_delay) FROM flights";

    @Schema
    record Flight(
            @Partition String origin, @Partition int month, String carrier, int distance, Optional<Integer> arrDelay) {}

    @Schema
    record DatedFlight(
            @Partition String origin,
            @Partition int month,
            String carrier,
            int distance,
            Optional<Integer> arrDelay,
            @Default("2013") int year) {}

    @Test
    void flightsLoadRerunAndGainAField() throws Exception {
        Path file = Path.of(System.getProperty("corpus", "none"), "real", "nycflights13", "flights.csv.gz");
        assumeTrue(Files.exists(file) || System.getenv("CI") != null, "the corpus is absent");
        HiveTable flights = table("flights").replacePartitions();

        for (int run = 0; run < 2; run++) {
            Flow.read(file, FLIGHT).write(flights);

            assertThat(select("SHOW PARTITIONS flights")).hasSize(36).contains("origin=JFK/month=3");
            assertThat(selectVectorized(TOTALS)).containsExactly("336776|350217607|327346");
            run("SET hive.vectorized.execution.enabled=false");
            assertThat(select(TOTALS)).containsExactly("336776|350217607|327346");
            run("SET hive.vectorized.execution.enabled=true");
        }

        Flow<DatedFlight> later =
                Flow.of(DATED_FLIGHT, List.of(new DatedFlight("SWF", 1, "B6", 1000, Optional.empty(), 2014)));
        assertThatThrownBy(() -> later.write(flights)).hasMessageContaining("no column \"year\"");
        assertThat(flights.migrate(DATED_FLIGHT))
                .singleElement()
                .asString()
                .contains("ADD COLUMNS")
                .endsWith("CASCADE");
        assertThat(flights.migrate(DATED_FLIGHT)).isEmpty();
        later.write(flights);

        assertThat(select("SELECT year, COUNT(*) FROM flights GROUP BY year"))
                .containsExactlyInAnyOrder("null|336776", "2014|1");
        for (HiveTable route : List.of(flights.fromFiles(), flights.throughServer())) {
            assertThat(Flow.read(route, DATED_FLIGHT)
                            .groupBy(DATED_FLIGHT.year)
                            .aggregate(Exprs.count(), DATED_FLIGHT.distance.sum())
                            .toList())
                    .extracting(row -> row.values().toString())
                    .containsExactlyInAnyOrder("[2013, 336776, 350217607]", "[2014, 1, 1000]");
        }
    }
}
