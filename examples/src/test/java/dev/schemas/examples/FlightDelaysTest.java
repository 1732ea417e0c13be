package dev.schemas.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.schemas.Exprs;
import dev.schemas.Flow;
import dev.schemas.Report;
import dev.schemas.Row;
import dev.schemas.examples.FlightDelays.AirlineDelay;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.avro.generic.GenericRecord;
import org.apache.parquet.avro.AvroParquetReader;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.io.LocalInputFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlightDelaysTest {
    @TempDir
    Path output;

    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

    private Report run(Path input) {
        return FlightDelays.run(input, output, new PrintStream(printed, true, UTF_8));
    }

    private static Path nycflights() {
        return Corpus.real("nycflights13");
    }

    @Test
    void theRealFlightsGiveTheKnownRankingInParquetAndH2() throws Exception {
        Report report = run(nycflights());

        assertThat(report.steps()).contains(new Report.StepSummary("filter", 336_776, 327_346, 0, 0, 0));
        List<AirlineDelay> rows = throughParquetAvro();
        assertThat(rows).hasSize(16).isEqualTo(throughH2());
        assertThat(rows.get(0))
                .extracting(AirlineDelay::name, AirlineDelay::flights)
                .containsExactly("Frontier Airlines Inc.", 681L);
        assertThat(rows.get(0).meanDelay()).isCloseTo(21.920705, within(5e-7));
        assertThat(rows.get(15))
                .extracting(AirlineDelay::name, AirlineDelay::flights)
                .containsExactly("Alaska Airlines Inc.", 709L);
        assertThat(rows.get(15).meanDelay()).isCloseTo(-9.930889, within(5e-7));
        assertThat(printed.toString(UTF_8)).contains("Frontier Airlines Inc.", "STORED AS PARQUET");
    }

    @Test
    void theSampleRunsAndARerunReplacesItsResults() throws Exception {
        Path sample = SampleFlights.write(output.resolve("sample"));
        run(sample);
        run(sample);
        assertThat(throughParquetAvro()).hasSize(4).isEqualTo(throughH2());
    }

    @Test
    void badInputLeavesTheOldFileAndTable() throws Exception {
        Path sample = SampleFlights.write(output.resolve("sample"));
        run(sample);
        List<AirlineDelay> before = throughH2();
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(sample.resolve("flights.csv.gz")))) {
            out.write("carrier,arr_delay\nN1,3\nN1,2.6\n".getBytes(UTF_8));
        }
        assertThatThrownBy(() -> run(sample))
                .hasMessageContaining("flights.csv.gz:3: column \"arr_delay\": \"2.6\" is not a whole number")
                .hasMessageEndingWith("(Flight.arrDelay is int)");
        assertThat(throughParquetAvro()).isEqualTo(before).isEqualTo(throughH2());
    }

    @Test
    void aLeftJoinToThePlanesLeavesNullsAndNoZeros() {
        Flow<Row> planes = Flow.read(nycflights().resolve("planes.csv")).select("tailnum", "model", "seats");
        Flow<Row> joined = Flow.read(nycflights().resolve("flights.csv.gz"))
                .leftJoin(planes, Exprs.using("tailnum").manyToOne());
        Row counts = joined.aggregate(
                        Exprs.count(),
                        Exprs.col("model").countNulls(),
                        Exprs.col("seats").countNulls().as("no seats"),
                        Exprs.col("seats").min())
                .single();
        assertThat(counts.values())
                .extracting(value -> ((Number) value).longValue())
                .containsExactly(336_776L, 52_606L, 52_606L, 2L);
    }

    private List<AirlineDelay> throughParquetAvro() throws IOException {
        List<AirlineDelay> rows = new ArrayList<>();
        try (ParquetReader<GenericRecord> in = AvroParquetReader.<GenericRecord>builder(
                        new LocalInputFile(output.resolve("delays.parquet")))
                .build()) {
            for (GenericRecord row = in.read(); row != null; row = in.read()) {
                rows.add(new AirlineDelay(
                        row.get("name").toString(), (Long) row.get("flights"), (Double) row.get("mean_delay")));
            }
        }
        return rows;
    }

    private List<AirlineDelay> throughH2() throws SQLException {
        List<AirlineDelay> rows = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection("jdbc:h2:" + output.resolve("delays"));
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(
                        "select name, flights, mean_delay from airline_delays order by mean_delay desc")) {
            while (result.next()) {
                rows.add(new AirlineDelay(result.getString(1), result.getLong(2), result.getDouble(3)));
            }
        }
        return rows;
    }
}
