package dev.schemas.examples;

import static dev.schemas.Exprs.count;
import static dev.schemas.examples.AirlineDelaySchema.AIRLINE_DELAY;
import static dev.schemas.examples.AirlineSchema.AIRLINE;
import static dev.schemas.examples.FlightSchema.FLIGHT;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.Report;
import dev.schemas.annotation.Key;
import dev.schemas.annotation.Pipeline;
import dev.schemas.annotation.Schema;
import dev.schemas.jdbc.Jdbc;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Optional;

/** Ranks airlines by their mean arrival delay, and stores the ranking as a Parquet file and an H2 table. */
public final class FlightDelays {
    private FlightDelays() {}

    // snippet: records
    @Schema
    public record Flight(String carrier, Optional<Integer> arrDelay) {}

    @Schema
    public record Airline(@Key String carrier, String name) {}

    @Schema(table = "airline_delays")
    public record AirlineDelay(@Key String name, long flights, double meanDelay) {}

    @Pipeline
    static Flow<AirlineDelay> delays(Flow<Flight> flights, Flow<Airline> airlines) {
        return flights.filter(FLIGHT.arrDelay.isNotNull())
                .join(airlines, FLIGHT.carrier.eq(AIRLINE.carrier))
                .groupBy(AIRLINE.name)
                .aggregate(
                        count().as(AIRLINE_DELAY.flights),
                        FLIGHT.arrDelay.mean().as(AIRLINE_DELAY.meanDelay))
                .sortBy(AIRLINE_DELAY.meanDelay.desc())
                .as(AIRLINE_DELAY);
    }
    // end snippet

    /** Takes a folder with {@code flights.csv.gz} and {@code airlines.csv}; with none, it makes a small sample. */
    public static void main(String[] arguments) {
        Path output = Path.of("target", "flight-delays").toAbsolutePath();
        run(
                arguments.length > 0 ? Path.of(arguments[0]) : SampleFlights.write(output.resolve("sample")),
                output,
                System.out);
    }

    static Report run(Path input, Path output, PrintStream out) {
        String parquet = output.resolve("delays.parquet").toString();
        String database = "jdbc:h2:" + output.resolve("delays");
        // snippet: run
        Flow<AirlineDelay> delays = delays(
                Flow.read(input.resolve("flights.csv.gz"), FLIGHT), Flow.read(input.resolve("airlines.csv"), AIRLINE));
        Report report = Job.create()
                .write(delays, parquet)
                .write(delays, Jdbc.table(database, "airline_delays").replace())
                .run();
        out.println(Flow.read(parquet, AIRLINE_DELAY).collect());
        out.println(report);
        out.println(AIRLINE_DELAY.ddl("hive"));
        // end snippet
        return report;
    }
}
