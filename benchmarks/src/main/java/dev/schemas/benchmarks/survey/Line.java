package dev.schemas.benchmarks.survey;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** All that was measured of one job, as a line of a table. Times are in milliseconds, and NaN if they were not taken. */
final class Line {
    final String name;
    final Times large;
    final List<Times> small = new ArrayList<>();
    double tenth = Double.NaN;
    private final double oneThread;

    Line(String name, Times large, double oneThread) {
        this.name = name;
        this.large = large;
        this.oneThread = oneThread;
    }

    boolean isRight() {
        return large.right() && small.stream().allMatch(Times::right);
    }

    static String table(String set, List<Line> lines, List<Long> smallSizes) {
        List<String> head = new ArrayList<>(List.of(set, "ms", "DuckDB", "Java peer"));
        List<String> foot = new ArrayList<>(
                List.of("geometric mean", "", ratio(mean(lines, line -> line.large.againstDuckDb())), ""));
        if (!smallSizes.isEmpty()) {
            head.addAll(List.of("Threads", "Growth"));
            foot.addAll(List.of(ratio(mean(lines, Line::gainOfThreads)), ratio(mean(lines, Line::growth))));
            smallSizes.forEach(size -> head.add(String.format(Locale.ROOT, "At %,d", size)));
            smallSizes.forEach(size -> foot.add(""));
        }
        return "\n" + row(head) + "|---|--:|--:|---" + "|--:".repeat(head.size() - 4) + "|\n"
                + lines.stream().map(line -> row(line.cells())).collect(Collectors.joining()) + row(foot);
    }

    static double mean(List<Line> lines, ToDoubleFunction<Line> figure) {
        return Math.exp(
                lines.stream().mapToDouble(figure).map(Math::log).average().orElse(Double.NaN));
    }

    static String ratio(double value) {
        return rounded(value, value < 10 && value >= 1 ? 3 : 2) + "x";
    }

    private double gainOfThreads() {
        return oneThread / large.ours();
    }

    private double growth() {
        return large.ours() / tenth;
    }

    private List<String> cells() {
        List<String> cells = new ArrayList<>(List.of(
                name + (isRight() ? "" : " WRONG"),
                rounded(large.ours(), 3),
                ratio(large.againstDuckDb()),
                large.library().isEmpty() ? "" : large.library() + " " + ratio(large.againstPeer())));
        if (!small.isEmpty()) {
            cells.addAll(List.of(ratio(gainOfThreads()), ratio(growth())));
        }
        for (Times times : small) {
            cells.add(rounded(times.ours(), 2) + " (" + rounded(times.againstDuckDb(), 2) + "x"
                    + (times.library().isEmpty() ? "" : ", " + rounded(times.againstPeer(), 2) + "x") + ")");
        }
        return cells;
    }

    private static String rounded(double value, int digits) {
        return Double.isNaN(value) ? "-" : new BigDecimal(value, new MathContext(digits)).toPlainString();
    }

    private static String row(List<String> cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }
}
