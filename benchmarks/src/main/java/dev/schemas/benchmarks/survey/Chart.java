package dev.schemas.benchmarks.survey;

import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Draws each set as a row of dots, one for each job's ratio to DuckDB, on a logarithmic scale. */
final class Chart {
    private static final int WIDTH = 760;
    private static final int LEFT = 110;
    private static final int TOP = 44;
    private static final int ROW = 36;
    private static final int PER_DOUBLING = 80;
    private static final int LEAST_POWER = -3;
    private static final int GREATEST_POWER = 4;

    private final StringBuilder svg = new StringBuilder();

    private Chart() {}

    static String of(Map<String, List<Line>> sets) {
        Chart chart = new Chart();
        int bottom = TOP + ROW * sets.size();
        chart.add(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='13'>",
                WIDTH, bottom + 30);
        chart.add("<rect width='100%%' height='100%%' fill='white'/>");
        chart.add(
                "<text x='10' y='22'>DuckDB's time over ours: a dot for each job, a bar at the geometric mean. Right of 1x we are faster.</text>");
        for (int power = LEAST_POWER; power <= GREATEST_POWER; power++) {
            double x = place(Math.pow(2, power));
            chart.add("<path d='M%.0f %d V%d' stroke='%s'/>", x, TOP, bottom, power == 0 ? "#333" : "#ddd");
            chart.add(
                    "<text x='%.0f' y='%d' text-anchor='middle'>%sx</text>",
                    x, bottom + 18, power < 0 ? "1/" + (1 << -power) : 1 << power);
        }
        int y = TOP + ROW / 2;
        for (Map.Entry<String, List<Line>> set : sets.entrySet()) {
            chart.row(set.getKey(), set.getValue(), y);
            y += ROW;
        }
        return chart.svg + "</svg>\n";
    }

    private void row(String name, List<Line> lines, int y) {
        double mean = Line.mean(lines, line -> line.large.againstDuckDb());
        add("<text x='10' y='%d'>%s</text>", y + 4, name);
        for (int i = 0; i < lines.size(); i++) {
            double ratio = lines.get(i).large.againstDuckDb();
            add(
                    "<circle cx='%.0f' cy='%d' r='4' fill='%s' opacity='0.7'/>",
                    place(ratio), y + 6 * ((i + 1) % 3 - 1), ratio < 1 ? "#d95f02" : "#1f78b4");
        }
        add("<path d='M%.0f %d v26' stroke='black' stroke-width='2'/>", place(mean), y - 13);
        add("<text x='%d' y='%d' text-anchor='end'>%s</text>", WIDTH - 14, y + 4, Line.ratio(mean));
    }

    private static double place(double ratio) {
        double power = Math.max(LEAST_POWER, Math.min(GREATEST_POWER, Math.log(ratio) / Math.log(2)));
        return LEFT + PER_DOUBLING * (power - LEAST_POWER);
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private void add(String format, Object... values) {
        svg.append(String.format(Locale.ROOT, format, values)).append('\n');
    }
}
