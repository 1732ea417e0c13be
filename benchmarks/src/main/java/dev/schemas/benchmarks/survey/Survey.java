package dev.schemas.benchmarks.survey;

import com.sun.management.OperatingSystemMXBean;
import dev.schemas.Job;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * Prints a table of times and ratios, and fails if a result differs from DuckDB's. All jobs share one JVM, so that call
 * sites see many types, as they do in a real application.
 *
 * <p>Arguments: the names of sets, or none for all, and any of {@code only=REGEX}, {@code rows=N}, {@code threads=N},
 * {@code runs=N} and {@code clock=cpu}, which counts the process's CPU time and so bears a busy machine.
 */
public final class Survey {
    private static final OperatingSystemMXBean SYSTEM =
            ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);

    private final Bench bench;
    private final Job job;
    private final int runs;
    private final boolean cpu;
    private boolean passed = true;

    private Survey(Bench bench, Job job, int runs, boolean cpu) {
        this.bench = bench;
        this.job = job;
        this.runs = runs;
        this.cpu = cpu;
    }

    private interface CellSet {
        List<Cell> prepare(Bench bench) throws Exception;
    }

    private interface Work {
        void run(Path output) throws Exception;
    }

    public static void main(String[] arguments) throws Exception {
        Map<String, CellSet> sets = new LinkedHashMap<>();
        sets.put("files", FileCells::all);
        sets.put("steps", StepCells::all);
        sets.put("tpch", TpchCells::all);
        sets.put("h2o-groups", H2oCells::groups);
        sets.put("h2o-joins", H2oCells::joins);
        Map<String, String> options = new HashMap<>();
        List<String> names = new ArrayList<>();
        for (String argument : arguments) {
            String[] pair = argument.split("=", 2);
            if (pair.length == 2) {
                options.put(pair[0], pair[1]);
            } else if (sets.containsKey(argument)) {
                names.add(argument);
            } else {
                throw new IllegalArgumentException("the sets are " + sets.keySet());
            }
        }
        long rows = Long.parseLong(options.getOrDefault("rows", "10000000"));
        int threads = Integer.parseInt(options.getOrDefault(
                "threads", Integer.toString(Runtime.getRuntime().availableProcessors())));
        Pattern only = Pattern.compile(options.getOrDefault("only", ""));
        boolean passed = true;
        for (Map.Entry<String, CellSet> set : sets.entrySet()) {
            if (names.isEmpty() || names.contains(set.getKey())) {
                try (Bench bench = new Bench(Path.of("target", "survey", Long.toString(rows)), rows, threads)) {
                    Survey survey = new Survey(
                            bench,
                            Job.create().threads(threads),
                            Integer.parseInt(options.getOrDefault("runs", "3")),
                            "cpu".equals(options.get("clock")));
                    survey.print(
                            set.getKey(),
                            set.getValue().prepare(bench).stream()
                                    .filter(cell -> only.matcher(cell.name()).find())
                                    .toList());
                    passed &= survey.passed;
                }
            }
        }
        System.exit(passed ? 0 : 1);
    }

    private void print(String set, List<Cell> cells) throws Exception {
        System.out.println("\n| " + set + " | Schemas, ms | DuckDB | Java peer |\n|---|---|---|---|");
        double logs = 0;
        for (Cell cell : cells) {
            logs += Math.log(print(cell));
        }
        System.out.printf(Locale.ROOT, "| geometric mean | | %.2fx | |%n", Math.exp(logs / cells.size()));
    }

    /** Returns how many times as long DuckDB takes. */
    private double print(Cell cell) throws Exception {
        List<Supplier<String>> result = new ArrayList<>();
        double ours = best(output -> {
            result.clear();
            result.add(cell.output().run(job, cell.flow().get(), output));
        });
        Digest expected = Digest.of(bench, cell, "(" + cell.sql() + ")");
        boolean right = expected.agrees(Digest.of(bench, cell, result.remove(0).get()));
        passed &= right;
        double duckDb = best(output -> bench.execute(cell.output().statement(cell.sql(), output)));
        String beside = "";
        Cell.Peer peer = cell.peer();
        if (peer != null) {
            double theirs = best(output -> {
                if (peer.job().call() != expected.rows()) {
                    throw new IllegalStateException(peer.library() + " lost rows in " + cell.name());
                }
            });
            beside = String.format(Locale.ROOT, "%s %.1fx ", peer.library(), theirs / ours);
        }
        System.out.printf(
                Locale.ROOT,
                "| %s | %.1f%s | %.2fx | %s|%n",
                cell.name(),
                ours,
                right ? "" : " WRONG",
                duckDb / ours,
                beside);
        return duckDb / ours;
    }

    private double best(Work work) throws Exception {
        long best = Long.MAX_VALUE;
        for (int run = 0; run < runs; run++) {
            Path output = bench.emptyOutput();
            long start = now();
            work.run(output);
            best = Math.min(best, now() - start);
        }
        return (double) Math.max(1, best) / 1e6;
    }

    private long now() {
        return cpu ? SYSTEM.getProcessCpuTime() : System.nanoTime();
    }
}
