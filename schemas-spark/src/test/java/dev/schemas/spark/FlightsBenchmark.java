package dev.schemas.spark;

import static dev.schemas.spark.FlightSchema.FLIGHT;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.Row;
import dev.schemas.Table;
import dev.schemas.parquet.Parquet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/**
 * Times jobs on a standalone cluster, as flows and in Spark SQL. It is here rather than in the benchmarks' module because
 * Spark would change the versions of the libraries that are measured there.
 */
final class FlightsBenchmark {
    private static final int COPIES = 20;
    private static final int RUNS = 3;

    private final SparkSession session;
    private final Job onSpark;
    private final Path folder;

    private FlightsBenchmark(SparkSession session, Path folder) {
        this.session = session;
        this.onSpark = Job.create().on(SparkEngine.of(session));
        this.folder = folder;
    }

    /** Takes a folder for the data, which is made if it is not there, and the formats to read: {@code csv}, {@code parquet}. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        Path folder = Files.createDirectories(Path.of(arguments[0]).toAbsolutePath());
        if (!Files.exists(folder.resolve("flights.parquet"))) {
            Table<Row> year =
                    Flow.read(Flights.CORPUS.resolve("flights.csv.gz")).collect();
            Flow<Row> all = Collections.<Flow<Row>>nCopies(COPIES, year).stream()
                    .reduce(Flow::union)
                    .orElseThrow();
            Job.create()
                    .write(all, folder.resolve("flights.csv"))
                    .write(all, folder.resolve("flights.parquet"))
                    .run();
        }
        if (arguments.length == 1) {
            return;
        }
        try (Cluster cluster = new Cluster(Files.createTempDirectory(folder, "spark"))) {
            SparkSession session = cluster.start("");
            session.conf().unset("spark.sql.shuffle.partitions");
            for (String name : List.of(arguments).subList(1, arguments.length)) {
                new FlightsBenchmark(session, folder).delays(name);
            }
        }
    }

    private void delays(String format) {
        Path file = folder.resolve("flights." + format);
        StructType schema = SparkEngine.structType(Flow.read(file).rowType());
        compare(
                "delays from " + format,
                Flights.delays(Flow.read(file, FLIGHT)),
                List.of("name", "flights", "mean_delay"),
                () -> Flights.delays(
                        format.equals("csv")
                                ? Flights.csv(session, file, schema)
                                : session.read().parquet(file.toString())));
    }

    /** Each writes a Parquet dataset, and all must have the same values of some columns in the same order. */
    private void compare(
            String name, Flow<?> flow, List<String> checked, Supplier<Dataset<org.apache.spark.sql.Row>> sql) {
        Map<String, Consumer<String>> ways = new LinkedHashMap<>();
        ways.put(
                "Schemas on Spark",
                out -> onSpark.write(flow, Parquet.dataset(out).replace()).run());
        ways.put("Spark SQL", out -> sql.get().write().mode("overwrite").parquet(out));
        ways.put("Schemas alone", out -> flow.write(Parquet.dataset(out).replace()));
        Set<Long> checksums = new HashSet<>();
        ways.forEach((way, job) -> {
            String out = folder.resolve("out-" + way.replace(" ", "")).toString();
            List<String> seconds = new ArrayList<>();
            for (int run = 0; run < RUNS; run++) {
                long start = System.nanoTime();
                job.accept(out);
                seconds.add(String.format(Locale.ROOT, "%.2f", (double) (System.nanoTime() - start) / 1e9));
            }
            try (Stream<Row> rows = Flow.read(out).select(checked.toArray(String[]::new)).stream()) {
                checksums.add(rows.mapToLong(row -> row.values().hashCode()).reduce(1, (sum, hash) -> 31 * sum + hash));
            }
            System.out.println(name + ", " + way + ": " + String.join(" ", seconds) + " s");
        });
        if (checksums.size() != 1) {
            throw new IllegalStateException(name + ": the results differ");
        }
    }
}
