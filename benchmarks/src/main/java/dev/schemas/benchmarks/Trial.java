package dev.schemas.benchmarks;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;

/** Times one library on one job, in a JVM of its own, and prints the best time, the first, the checksum and the bytes written. */
public final class Trial {
    private static final int LEAST_RUNS = 3;
    private static final int MOST_RUNS = 12;
    private static final long ENOUGH_NANOS = 5_000_000_000L;

    private Trial() {}

    /** Takes the folder, the number of rows, the job's name and the entry's index. */
    public static void main(String[] arguments) throws Exception {
        Data data = new Data(Path.of(arguments[0]), Integer.parseInt(arguments[1]));
        Contest contest = Benchmarks.contests(List.of(arguments[2])).get(0);
        Contest.Timed timed =
                contest.entries().get(Integer.parseInt(arguments[3])).setup().prepare(data);
        List<Long> times = new ArrayList<>();
        List<Path> outputs = data.outputs();
        while (true) {
            for (Path output : outputs) {
                Files.deleteIfExists(output);
            }
            System.gc();
            long start = System.nanoTime();
            Callable<Long> checksum = timed.run();
            times.add(System.nanoTime() - start);
            if (times.size() >= MOST_RUNS
                    || (times.size() >= LEAST_RUNS
                            && times.stream().mapToLong(time -> time).sum() > ENOUGH_NANOS)) {
                long written = outputs.stream()
                        .mapToLong(output -> output.toFile().length())
                        .sum();
                System.out.println(Collections.min(times) + " " + times.get(0) + " " + checksum.call() + " " + written);
                return;
            }
        }
    }
}
