package dev.schemas.examples;

import static dev.schemas.examples.AirlineSchema.AIRLINE;
import static dev.schemas.examples.FlightSchema.FLIGHT;

import dev.schemas.Flow;
import dev.schemas.examples.FlightDelays.Airline;
import dev.schemas.examples.FlightDelays.Flight;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;

/** Made-up flights of made-up airlines, so that the example runs with no download. */
final class SampleFlights {
    private static final List<Airline> AIRLINES = List.of(
            new Airline("N1", "North Sample Air"),
            new Airline("S2", "South Sample Air"),
            new Airline("E3", "East Sample Air"),
            new Airline("W4", "West Sample Air"));

    private SampleFlights() {}

    /** Writes the two files into a folder, and returns it. */
    static Path write(Path folder) {
        Random random = new Random(2013);
        List<Flight> flights = IntStream.range(0, 1000)
                .mapToObj(i -> {
                    int airline = random.nextInt(AIRLINES.size());
                    boolean cancelled = random.nextInt(40) == 0;
                    return new Flight(
                            AIRLINES.get(airline).carrier(),
                            cancelled ? Optional.empty() : Optional.of(random.nextInt(40 + 15 * airline) - 25));
                })
                .toList();
        Flow.of(FLIGHT, flights).write(folder.resolve("flights.csv.gz"));
        Flow.of(AIRLINE, AIRLINES).write(folder.resolve("airlines.csv"));
        return folder;
    }
}
