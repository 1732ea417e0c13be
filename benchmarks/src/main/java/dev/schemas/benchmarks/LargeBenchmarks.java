package dev.schemas.benchmarks;

import static dev.schemas.benchmarks.DuckDbPeer.literal;

import dev.schemas.benchmarks.LargeTrial.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Runs jobs on data that is far larger than memory. It fails if a result differs from the one that DuckDB gives with
 * ample memory, if GNU sort is faster, or if the data takes more than thirteen times as long as a tenth of it.
 *
 * <p>Each argument is {@code name=value}, with commas between several values; {@link #DEFAULTS} has them all. The inputs
 * stay in the folder for the next run, and each output stays until it is checked.
 */
public final class LargeBenchmarks {
    private static final Map<String, String> DEFAULTS = Map.of(
            "folder", "benchmarks/target/large",
            "rows", "30000000",
            "inputs", "tenth,whole,skewed",
            "jobs", "sort,group,distinct,join,median,window",
            "engines", "schemas,duckdb,gnu",
            "steps", "time,check");
    private static final int MOST_FOR_TEN_TIMES = 13;

    private final Map<String, String> options = new HashMap<>(DEFAULTS);
    private final Map<LargeTrial, Double> seconds = new HashMap<>();
    private final List<String> failures = new ArrayList<>();

    private LargeBenchmarks(String[] arguments) {
        for (String argument : arguments) {
            String[] pair = argument.split("=", 2);
            if (pair.length < 2 || options.replace(pair[0], pair[1]) == null) {
                throw new IllegalArgumentException("the arguments and their defaults are " + DEFAULTS);
            }
        }
    }

    public static void main(String[] arguments) throws IOException, InterruptedException, SQLException {
        LargeBenchmarks benchmarks = new LargeBenchmarks(arguments);
        benchmarks.run();
        benchmarks.failures.forEach(failure -> System.out.println("FAILED: " + failure));
        System.exit(benchmarks.failures.isEmpty() ? 0 : 1);
    }

    private List<String> option(String name) {
        return Arrays.asList(options.getOrDefault(name, "").split(",", -1));
    }

    private <E extends Enum<E>> Stream<E> option(String name, Class<E> type) {
        return option(name).stream().map(value -> Enum.valueOf(type, value.toUpperCase(Locale.ROOT)));
    }

    private LargeInputs inputs(String name) throws IOException {
        Path folder = Files.createDirectories(Path.of(String.join(",", option("folder"))));
        long rows = Long.parseLong(option("rows").get(0));
        return switch (name) {
            case "tenth" -> new LargeInputs(folder, rows / 10, false);
            case "whole" -> new LargeInputs(folder, rows, false);
            case "skewed" -> new LargeInputs(folder, rows, true);
            default -> throw new IllegalArgumentException("the inputs are " + DEFAULTS.get("inputs"));
        };
    }

    private void run() throws IOException, InterruptedException, SQLException {
        for (String name : option("inputs")) {
            LargeInputs inputs = inputs(name);
            inputs.write();
            for (LargeJob job : option("jobs", LargeJob.class).toList()) {
                System.out.printf(Locale.ROOT, "%s, %s (%,d MB)%n", job, name, Files.size(inputs.events()) / 1_000_000);
                List<LargeTrial> trials = option("engines", Engine.class)
                        .filter(engine -> engine != Engine.GNU || job == LargeJob.SORT)
                        .map(engine -> new LargeTrial(inputs, job, engine))
                        .toList();
                if (option("steps").contains("time")) {
                    for (LargeTrial trial : trials) {
                        time(trial);
                    }
                    judge(new LargeTrial(inputs, job, Engine.SCHEMAS), job + ", " + name);
                }
                if (option("steps").contains("check")) {
                    check(inputs, job, trials);
                }
            }
        }
    }

    private void time(LargeTrial trial) throws IOException, InterruptedException {
        Files.deleteIfExists(trial.output());
        double time = trial.time();
        seconds.put(trial, time);
        if (Double.isNaN(time)) {
            Files.deleteIfExists(trial.output());
            System.out.printf(Locale.ROOT, "  %-8s failed%n", trial);
        } else {
            System.out.printf(Locale.ROOT, "  %-8s %6.1f s%n", trial, time);
        }
    }

    /** A comparison with a trial that was not run is one with NaN, and so is false. */
    private void judge(LargeTrial ours, String name) throws IOException {
        double time = seconds.getOrDefault(ours, Double.NaN);
        if (seconds.containsKey(ours) && Double.isNaN(time)) {
            failures.add(name + " did not finish");
        }
        if (ours.inputs().equals(inputs("tenth"))) {
            return;
        }
        if (time > seconds.getOrDefault(new LargeTrial(ours.inputs(), ours.job(), Engine.GNU), Double.NaN)) {
            failures.add(name + " is behind GNU sort");
        }
        double tenth = seconds.getOrDefault(new LargeTrial(inputs("tenth"), ours.job(), Engine.SCHEMAS), Double.NaN);
        if (!ours.inputs().skewed() && time > MOST_FOR_TEN_TIMES * tenth) {
            failures.add(name + " takes more than " + MOST_FOR_TEN_TIMES + " times as long as a tenth of it");
        }
    }

    private void check(LargeInputs inputs, LargeJob job, List<LargeTrial> trials) throws SQLException, IOException {
        DuckDbPeer duckDb = new DuckDbPeer();
        duckDb.execute("set memory_limit = '8GB'");
        duckDb.execute("set temp_directory = " + literal(inputs.folder().resolve("duckdb")));
        inputs.declareIn(duckDb);
        List<String> columns = new ArrayList<>();
        duckDb.query("describe " + job.sql(), row -> columns.add(row.getString(1) + ": '" + row.getString(2) + "'"));
        String expected = checksum(duckDb, job, job.sql());
        for (LargeTrial trial : trials) {
            if (Files.exists(trial.output())) {
                String found = checksum(
                        duckDb,
                        job,
                        "from read_csv(" + literal(trial.output()) + ", header = true, auto_detect = false, columns = {"
                                + String.join(", ", columns) + "})");
                System.out.printf(
                        Locale.ROOT,
                        "  %-8s checksum %s %s%n",
                        trial,
                        found,
                        found.equals(expected) ? "right" : "WRONG");
                if (!found.equals(expected)) {
                    failures.add(trial.output() + " should have the checksum " + expected);
                }
                Files.delete(trial.output());
            } else if (trial.engine() == Engine.SCHEMAS) {
                failures.add(trial.output() + " is missing");
            }
        }
    }

    /** Counts the rows and adds up the hashes of all their values and, for a sort, of their places. */
    private static String checksum(DuckDbPeer duckDb, LargeJob job, String query) throws SQLException {
        StringBuilder checksum = new StringBuilder();
        duckDb.query(
                "select count(*) || '/' || sum(hash(*columns(*))) from (select *"
                        + (job == LargeJob.SORT ? ", row_number() over ()" : "") + " from (" + query + "))",
                row -> checksum.append(row.getString(1)));
        return checksum.toString();
    }
}
