package dev.schemas.spark;

import static dev.schemas.Exprs.count;
import static dev.schemas.spark.AirlineDelaySchema.AIRLINE_DELAY;
import static dev.schemas.spark.AirlineSchema.AIRLINE;
import static dev.schemas.spark.FlightSchema.FLIGHT;

import dev.schemas.Flow;
import dev.schemas.annotation.Key;
import dev.schemas.annotation.Schema;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** The README's job, which ranks airlines by their mean arrival delay, as a flow and in Spark SQL. */
final class Flights {
    static final Path CORPUS = Path.of(System.getProperty("corpus", "none"), "real", "nycflights13");

    @Schema
    record Flight(String carrier, Optional<Integer> arrDelay) {}

    @Schema
    record Airline(@Key String carrier, String name) {}

    @Schema
    record AirlineDelay(@Key String name, long flights, double meanDelay) {}

    private Flights() {}

    static Flow<AirlineDelay> delays(Flow<Flight> flights) {
        return flights.filter(FLIGHT.arrDelay.isNotNull())
                .join(Flow.read(CORPUS.resolve("airlines.csv"), AIRLINE), FLIGHT.carrier.eq(AIRLINE.carrier))
                .groupBy(AIRLINE.name)
                .aggregate(
                        count().as(AIRLINE_DELAY.flights),
                        FLIGHT.arrDelay.mean().as(AIRLINE_DELAY.meanDelay))
                .sortBy(AIRLINE_DELAY.meanDelay.desc())
                .as(AIRLINE_DELAY);
    }

    static Dataset<Row> delays(Dataset<Row> flights) {
        SparkSession session = flights.sparkSession();
        flights.createOrReplaceTempView("flights");
        csv(session, CORPUS.resolve("airlines.csv"), SparkEngine.structType(AIRLINE))
                .createOrReplaceTempView("airlines");
        return session.sql(
                "select name, count(*) as flights, avg(arr_delay) as mean_delay from flights join airlines using (carrier)"
                        + " where arr_delay is not null group by name order by mean_delay desc");
    }

    static Dataset<Row> csv(SparkSession session, Path file, StructType schema) {
        return session.read()
                .schema(schema)
                .option("header", true)
                .csv(file.toAbsolutePath().toString());
    }
}
