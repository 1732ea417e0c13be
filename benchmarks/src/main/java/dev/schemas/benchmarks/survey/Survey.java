package dev.schemas.benchmarks.survey;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Prints a table of times and ratios for each set of jobs, draws them as {@code target/survey/ratios.svg}, and fails if a
 * result differs from DuckDB's. All jobs share one JVM, so that call sites see many types, as they do in an application.
 *
 * <p>Arguments: the names of sets, or none for all; {@code only=REGEX}, {@code rows=N} and {@code seconds=N}, for how
 * long a job is repeated; and {@code all-sizes}, which adds one thread, a tenth of the rows, 10,000 rows and 10.
 */
public final class Survey {
    private static final Path FOLDER = Path.of("target", "survey");
    private static final List<Long> SMALL_SIZES = List.of(10_000L, 10L);
    private static final double SMALL_SECONDS = 0.25;

    private final Pattern only;
    private final long rows;
    private final double seconds;
    private final boolean allSizes;

    private Survey(Map<String, String> options) {
        only = Pattern.compile(options.getOrDefault("only", ""));
        rows = Long.parseLong(options.getOrDefault("rows", "10000000"));
        seconds = Double.parseDouble(options.getOrDefault("seconds", "1.5"));
        allSizes = options.containsKey("all-sizes");
    }

    private interface CellSet {
        List<Cell> prepare(Bench bench) throws Exception;
    }

    public static void main(String[] arguments) throws Exception {
        System.exit(run(List.of(arguments)) ? 0 : 1);
    }

    /** Tells whether all results were right. */
    public static boolean run(List<String> arguments) throws Exception {
        Map<String, CellSet> sets = new LinkedHashMap<>();
        sets.put("files", FileCells::all);
        sets.put("corpus", CorpusCells::all);
        sets.put("steps", StepCells::all);
        sets.put("lambdas", LambdaCells::all);
        sets.put("command", CommandCells::all);
        sets.put("tpch", TpchCells::all);
        sets.put("h2o-groups", H2oCells::groups);
        sets.put("h2o-joins", H2oCells::joins);
        Map<String, String> options = new HashMap<>();
        List<String> names = new ArrayList<>();
        for (String argument : arguments) {
            String[] pair = argument.split("=", 2);
            if (sets.containsKey(argument)) {
                names.add(argument);
            } else if (argument.matches("(only|rows|seconds)=.*|all-sizes")) {
                options.put(pair[0], pair[pair.length - 1]);
            } else {
                throw new IllegalArgumentException("the sets are " + sets.keySet());
            }
        }
        Survey survey = new Survey(options);
        Map<String, List<Line>> tables = new LinkedHashMap<>();
        for (String name : names.isEmpty() ? sets.keySet() : names) {
            List<Line> lines = survey.measure(requireNonNull(sets.get(name)));
            if (!lines.isEmpty()) {
                System.out.println(Line.table(name, lines, survey.allSizes ? SMALL_SIZES : List.of()));
                tables.put(name, lines);
            }
        }
        Files.writeString(FOLDER.resolve("ratios.svg"), Chart.of(tables));
        return tables.values().stream().flatMap(List::stream).allMatch(Line::isRight);
    }

    private List<Line> measure(CellSet set) throws Exception {
        List<Line> lines = new ArrayList<>();
        try (Bench bench = new Bench(FOLDER, rows)) {
            List<Cell> cells = cells(set, bench);
            Stopwatch watch = new Stopwatch(bench, seconds);
            List<Double> alone = new ArrayList<>();
            List<Times> times = new ArrayList<>();
            for (Cell cell : cells) {
                times.add(watch.besideDuckDb(cell));
                alone.add(allSizes ? new Stopwatch(bench, 0).ours(cell, 1) : Double.NaN);
            }
            // Peers come last, since their objects would fill the heap for all that follows.
            for (int i = 0; i < cells.size(); i++) {
                lines.add(new Line(cells.get(i).name(), watch.withPeers(cells.get(i), times.get(i)), alone.get(i)));
            }
        }
        if (allSizes) {
            addTenth(set, lines);
            for (long size : SMALL_SIZES) {
                addSmall(set, size, lines);
            }
        }
        return lines;
    }

    private void addTenth(CellSet set, List<Line> lines) throws Exception {
        try (Bench bench = new Bench(FOLDER, rows / 10)) {
            List<Cell> cells = cells(set, bench);
            for (int i = 0; i < cells.size(); i++) {
                lines.get(i).tenth = new Stopwatch(bench, seconds / 2).ours(cells.get(i), Bench.THREADS);
            }
        }
    }

    private void addSmall(CellSet set, long size, List<Line> lines) throws Exception {
        try (Bench bench = new Bench(FOLDER, size)) {
            List<Cell> cells = cells(set, bench);
            Stopwatch watch = new Stopwatch(bench, SMALL_SECONDS);
            for (int i = 0; i < cells.size(); i++) {
                lines.get(i).small.add(watch.withPeers(cells.get(i), watch.besideDuckDb(cells.get(i))));
            }
        }
    }

    private List<Cell> cells(CellSet set, Bench bench) throws Exception {
        return set.prepare(bench).stream()
                .filter(cell -> only.matcher(cell.name()).find())
                .toList();
    }
}
