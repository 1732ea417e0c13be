package dev.schemas.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Runs jobs and prints a table of times. It fails if a checksum is wrong or a floor is missed.
 *
 * <p>Arguments: the names of jobs, or none for all, and {@code rows=N} for another size than 3 million, at which the
 * floors are not enforced.
 */
public final class Benchmarks {
    static final int STANDARD_ROWS = 3_000_000;

    private Benchmarks() {}

    private record Outcome(double best, double first, long checksum, long bytes) {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        int rows = Arrays.stream(arguments)
                .filter(argument -> argument.startsWith("rows="))
                .mapToInt(argument -> Integer.parseInt(argument.substring(5)))
                .findFirst()
                .orElse(STANDARD_ROWS);
        List<Contest> contests = contests(Arrays.stream(arguments)
                .filter(argument -> !argument.startsWith("rows="))
                .toList());
        System.exit(run(contests, rows) ? 0 : 1);
    }

    static boolean run(List<Contest> contests, int rows) throws IOException, InterruptedException {
        boolean passed = true;
        try (Data data = Data.write(rows)) {
            System.out.printf(
                    Locale.ROOT,
                    "%,d rows, %d MB of CSV, %d cores, Java %s%n",
                    rows,
                    Files.size(data.csv()) / 1_000_000,
                    Runtime.getRuntime().availableProcessors(),
                    Runtime.version());
            for (Contest contest : contests) {
                passed &= run(contest, data);
            }
        }
        return passed;
    }

    static List<Contest> contests(List<String> names) {
        Map<String, Contest> all = new LinkedHashMap<>();
        Stream.of(
                        FileContests.all(),
                        TableContests.all(),
                        OfficeContests.all(),
                        DatabaseContests.all(),
                        RemoteContests.all(),
                        MongoContests.all())
                .flatMap(List::stream)
                .forEach(contest -> all.put(contest.name(), contest));
        if (!all.keySet().containsAll(names)) {
            throw new IllegalArgumentException("the jobs are " + all.keySet());
        }
        return all.values().stream()
                .filter(contest -> names.isEmpty() || names.contains(contest.name()))
                .toList();
    }

    private static boolean run(Contest contest, Data data) throws IOException, InterruptedException {
        System.out.printf(Locale.ROOT, "%n%-30s %8s %8s %8s %8s%n", contest.name(), "best s", "first s", "ratio", "MB");
        long expected = contest.expected().applyAsLong(data);
        boolean passed = true;
        double ours = 0;
        for (int i = 0; i < contest.entries().size(); i++) {
            Outcome outcome = trial(contest, i, data);
            ours = i == 0 ? outcome.best() : ours;
            double ratio = outcome.best() / ours;
            boolean judged = i == 1 && data.rows() == STANDARD_ROWS;
            boolean missed = judged && ratio < contest.floor();
            passed &= outcome.checksum() == expected && !missed;
            System.out.printf(
                    Locale.ROOT,
                    "  %-28s %8.3f %8.3f %7.1fx %8s  checksum %s%s%n",
                    contest.entries().get(i).library(),
                    outcome.best(),
                    outcome.first(),
                    ratio,
                    outcome.bytes() == 0 ? "" : String.format(Locale.ROOT, "%.1f", (double) outcome.bytes() / 1e6),
                    outcome.checksum() == expected ? "right" : "WRONG",
                    judged
                            ? String.format(
                                    Locale.ROOT, ", floor of %.0fx %s", contest.floor(), missed ? "MISSED" : "met")
                            : "");
        }
        return passed;
    }

    private static Outcome trial(Contest contest, int entry, Data data) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xms4g",
                        "-Xmx4g",
                        "--enable-native-access=ALL-UNNAMED",
                        // Hardwood unpacks bits with the Vector API where it is there.
                        "--add-modules="
                                + (contest.entries().get(entry).library().equals(HardwoodPeer.NAME)
                                        ? "jdk.incubator.vector"
                                        : "java.base"),
                        "-classpath",
                        System.getProperty("java.class.path"),
                        Trial.class.getName(),
                        data.folder().toString(),
                        Integer.toString(data.rows()),
                        contest.name(),
                        Integer.toString(entry))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String[] fields = new String(process.getInputStream().readAllBytes(), UTF_8)
                .strip()
                .split("\\s+", -1);
        if (process.waitFor() != 0) {
            throw new IllegalStateException(contest.entries().get(entry).library() + " failed at " + contest.name());
        }
        return new Outcome(
                Double.parseDouble(fields[0]) / 1e9,
                Double.parseDouble(fields[1]) / 1e9,
                Long.parseLong(fields[2]),
                Long.parseLong(fields[3]));
    }
}
