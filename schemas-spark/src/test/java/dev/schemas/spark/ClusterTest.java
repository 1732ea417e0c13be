package dev.schemas.spark;

import static dev.schemas.spark.AirlineDelaySchema.AIRLINE_DELAY;
import static dev.schemas.spark.FlightSchema.FLIGHT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.Report;
import dev.schemas.parquet.Parquet;
import dev.schemas.spark.Flights.AirlineDelay;
import dev.schemas.spark.Flights.Flight;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The flights job on a standalone master and worker. */
@Timeout(240)
class ClusterTest {
    @TempDir
    static Path folder;

    private static Cluster cluster;
    private static SparkSession session;
    private static Path flights;

    @BeforeAll
    static void start() throws IOException, InterruptedException {
        assumeTrue(Files.exists(Flights.CORPUS) || System.getenv("CI") != null, "the corpus is absent");
        flights = folder.resolve("flights.csv");
        Flow.read(Flights.CORPUS.resolve("flights.csv.gz")).write(flights);
        cluster = new Cluster(Files.createDirectory(folder.resolve("spark")));
        session = cluster.start("-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
    }

    @AfterAll
    static void stop() {
        if (cluster != null) {
            cluster.close();
        }
    }

    @Test
    void givesTheLocalResultByRelativePathsAndSparkReadsIt() {
        Path relative = Path.of("").toAbsolutePath().relativize(folder);
        Flow<AirlineDelay> delays = Flights.delays(Flow.read(relative.resolve("flights.csv"), FLIGHT));

        Report report = Job.create()
                .on(SparkEngine.of(session))
                .write(delays, relative.resolve("delays.parquet"))
                .write(delays, Parquet.dataset(relative.resolve("delays")))
                .run();

        List<AirlineDelay> local = delays.toList();
        assertThat(local).hasSize(16);
        assertThat(report.rowsRead()).isEqualTo(336_776 + 16);
        assertThat(Flow.read(folder.resolve("delays"), AIRLINE_DELAY).toList()).isEqualTo(local);
        assertThat(session.read()
                        .parquet(folder.resolve("delays.parquet").toString())
                        .collectAsList())
                .map(row -> new AirlineDelay(row.getString(0), row.getLong(1), row.getDouble(2)))
                .isEqualTo(local);
    }

    /** The first executor dies amid the stage that reads, and the second amid a write, taking the shuffles with it. */
    @Test
    void givesTheLocalResultWhenExecutorsAreKilled() throws InterruptedException {
        String reading = folder.resolve("reading.pid").toString();
        String writing = folder.resolve("writing.pid").toString();
        Flow<Flight> all = Flow.read(flights, FLIGHT).check("is plausible", FLIGHT.arrDelay.lt(900));
        Flow<Flight> doomed =
                all.filter(flight -> org.apache.spark.TaskContext.getPartitionId() < 4 || awaitDeath(reading));
        Flow<Flight> copy = doomed.filter(flight -> org.apache.spark.TaskContext.getPartitionId() < 1
                || !flight.carrier().equals("HA")
                || awaitDeath(writing));
        AtomicInteger killed = new AtomicInteger();
        Thread killer = new Thread(() -> {
            for (String file : List.of(reading, writing)) {
                cluster.killExecutor(pidIn(Path.of(file)));
                killed.incrementAndGet();
            }
        });
        killer.setDaemon(true);
        killer.start();

        Report report =
                write(Job.create().on(SparkEngine.of(session).taskBytes(3 << 20)), Flights.delays(doomed), copy, "far");

        killer.join(5_000);
        assertThat(killed).hasValue(2);
        Report local = write(Job.create(), Flights.delays(all), all, "near");
        assertThat(List.of(report.rowsRead(), report.rowsRejected(), report.rowsWritten()))
                .containsExactly(local.rowsRead(), local.rowsRejected(), local.rowsWritten());
        assertThat(local.rowsRejected()).isPositive();
        for (String written : List.of("-delays.parquet", "-copy", "-rejects.csv")) {
            assertThat(Flow.read(folder.resolve("far" + written))
                            .toList()
                            .equals(Flow.read(folder.resolve("near" + written)).toList()))
                    .as(written)
                    .isTrue();
        }
        assertThat(folder.resolve("far-copy").toFile().list()).allMatch(name -> name.startsWith("part-"));
    }

    private static Report write(Job job, Flow<AirlineDelay> delays, Flow<Flight> copy, String name) {
        return job.rejects(folder.resolve(name + "-rejects.csv"))
                .write(delays, folder.resolve(name + "-delays.parquet"))
                .write(copy, Parquet.dataset(folder.resolve(name + "-copy")))
                .run();
    }

    /** The first task to come here tells its process and stops. */
    private static boolean awaitDeath(String file) {
        Path path = Path.of(file);
        try {
            if (!path.toFile().exists()) {
                Files.writeString(
                        Files.createFile(path), ProcessHandle.current().pid() + "\n");
                Thread.sleep(60_000);
            }
        } catch (FileAlreadyExistsException anotherWasFirst) {
            return true;
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
        return true;
    }

    private static long pidIn(Path file) {
        try {
            while (!Files.exists(file) || !Files.readString(file).endsWith("\n")) {
                Thread.sleep(20);
            }
            return Long.parseLong(Files.readString(file).strip());
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
