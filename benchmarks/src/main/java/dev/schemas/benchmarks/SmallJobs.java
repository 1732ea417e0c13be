package dev.schemas.benchmarks;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;

/**
 * Prints the median time of each job on records for 10 and for 10,000 rows, all in this JVM, and fails if a checksum is
 * wrong. Arguments: the names of jobs, or none for all.
 */
public final class SmallJobs {
    private static final long OUR_NANOS = 3_000_000_000L;
    private static final long PEERS_NANOS = 1_000_000_000L;

    private SmallJobs() {}

    public static void main(String[] arguments) throws Exception {
        List<Contest> contests = arguments.length == 0 ? FileContests.all() : Benchmarks.contests(List.of(arguments));
        for (int rows : List.of(10, 10_000)) {
            System.out.printf(Locale.ROOT, "%n| %,d rows | Schemas, µs | Java peers |%n|---|--:|---|%n", rows);
            try (Data data = Data.write(rows)) {
                for (Contest contest : contests) {
                    print(contest, data);
                }
            }
        }
    }

    private static void print(Contest contest, Data data) throws Exception {
        double ours = median(contest, contest.entries().get(0), data, OUR_NANOS);
        List<String> peers = new ArrayList<>();
        for (Contest.Entry entry : contest.entries()) {
            if (!entry.library().startsWith("Schemas") && !entry.library().equals("DuckDB")) {
                peers.add(String.format(
                        Locale.ROOT, "%s %.2fx", entry.library(), median(contest, entry, data, PEERS_NANOS) / ours));
            }
        }
        System.out.printf(Locale.ROOT, "| `%s` | %,.0f | %s |%n", contest.name(), ours / 1e3, String.join("; ", peers));
    }

    /** The first half of the runs warms the JVM up. */
    private static double median(Contest contest, Contest.Entry entry, Data data, long nanos) throws Exception {
        Contest.Timed timed = entry.setup().prepare(data);
        List<Long> times = new ArrayList<>();
        long end = System.nanoTime() + nanos;
        Callable<Long> checksum;
        do {
            for (Path output : data.outputs()) {
                Files.deleteIfExists(output);
            }
            long start = System.nanoTime();
            checksum = timed.run();
            times.add(System.nanoTime() - start);
        } while (System.nanoTime() - end < 0 || times.size() < 20);
        if (checksum.call() != contest.expected().applyAsLong(data)) {
            throw new IllegalStateException(entry.library() + " has a wrong checksum in " + contest.name());
        }
        List<Long> warm = times.subList(times.size() / 2, times.size());
        Collections.sort(warm);
        return (double) warm.get(warm.size() / 2);
    }
}
