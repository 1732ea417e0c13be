package dev.schemas.benchmarks;

import static dev.schemas.benchmarks.DuckDbPeer.literal;

import dev.schemas.Report;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;

/** One run of a job from CSV to CSV, in a process of its own with 256 MB of memory. */
record LargeTrial(LargeInputs inputs, LargeJob job, Engine engine) {
    /** Who does the job. */
    enum Engine {
        SCHEMAS,
        DUCKDB,
        GNU
    }

    /** Takes the folder, the number of rows, whether they are skewed, the job and the engine. */
    public static void main(String[] arguments) throws SQLException {
        new LargeTrial(
                        new LargeInputs(
                                Path.of(arguments[0]),
                                Long.parseLong(arguments[1]),
                                Boolean.parseBoolean(arguments[2])),
                        LargeJob.valueOf(arguments[3]),
                        Engine.valueOf(arguments[4]))
                .runHere();
    }

    Path output() {
        return inputs.folder()
                .resolve("out-" + job + "-" + this + "-" + inputs.events().getFileName());
    }

    /** Returns the seconds that the whole process took, or NaN if it failed. */
    double time() throws IOException, InterruptedException {
        ProcessBuilder process = new ProcessBuilder(command()).inheritIO();
        process.environment().put("LC_ALL", "C");
        long start = System.nanoTime();
        return process.start().waitFor() == 0 ? (double) (System.nanoTime() - start) / 1e9 : Double.NaN;
    }

    private List<String> command() {
        String folder = inputs.folder().toString();
        return engine == Engine.GNU
                ? List.of(
                        "sort",
                        "--stable",
                        "--field-separator=,",
                        "--key=2,2",
                        "--buffer-size=256M",
                        "--temporary-directory=" + folder,
                        "--output=" + output(),
                        inputs.events().toString())
                : List.of(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx256m",
                        "-Djava.io.tmpdir=" + folder,
                        "-classpath",
                        System.getProperty("java.class.path"),
                        LargeTrial.class.getName(),
                        folder,
                        Long.toString(inputs.rows()),
                        Boolean.toString(inputs.skewed()),
                        job.name(),
                        engine.name());
    }

    private void runHere() throws SQLException {
        if (engine == Engine.SCHEMAS) {
            Report report = job.flow(inputs).write(output().toString());
            System.out.printf(
                    Locale.ROOT,
                    "  %,d rows out, %d MB held, %,d MB spilled%n",
                    report.rowsWritten(),
                    report.peakMemory() / 1_000_000,
                    report.spilledBytes() / 1_000_000);
            return;
        }
        DuckDbPeer duckDb = new DuckDbPeer();
        duckDb.execute("set memory_limit = '256MiB'");
        duckDb.execute("set temp_directory = " + literal(inputs.folder().resolve("duckdb")));
        duckDb.execute("set preserve_insertion_order = " + (job == LargeJob.SORT));
        inputs.declareIn(duckDb);
        duckDb.execute("copy (" + job.sql() + ") to " + literal(output()) + " (header)");
    }

    @Override
    public String toString() {
        return engine.name().toLowerCase(Locale.ROOT);
    }
}
