package dev.schemas.benchmarks;

import dev.schemas.benchmarks.survey.Survey;
import java.util.List;
import java.util.stream.Stream;

/** Prints every table of ratios that needs no server, and fails if a result is wrong or a floor is missed. */
public final class Ratios {
    private Ratios() {}

    public static void main(String[] none) throws Exception {
        List<Contest> contests = Stream.concat(FileContests.all().stream(), TableContests.all().stream())
                .toList();
        boolean passed = Benchmarks.run(contests, Benchmarks.STANDARD_ROWS);
        passed &= Survey.run(List.of("all-sizes"));
        SmallJobs.main(new String[0]);
        System.exit(passed ? 0 : 1);
    }
}
