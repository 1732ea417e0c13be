package dev.schemas;

import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.type.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Prints a table for people. Numbers are aligned right, control characters are escaped and sensitive fields are hidden.
 * A long table shows its head and tail, and a last line that counts its rows.
 */
public final class TablePrinter {
    private static final String GAP = "...";

    private final Table<?> table;
    private final int maxRows;
    private final int maxWidth;

    /** A column's heading and then its cells, which are on one line each. */
    private record Cells(List<String> texts, boolean right) {}

    TablePrinter(Table<?> table) {
        this(table, 20, 50);
    }

    private TablePrinter(Table<?> table, int maxRows, int maxWidth) {
        this.table = table;
        this.maxRows = maxRows;
        this.maxWidth = maxWidth;
    }

    /** Shows at most this many rows, half from each end. The default is 20. */
    public TablePrinter maxRows(int rows) {
        if (rows < 0) {
            throw new ValidationException("maxRows takes zero or more, not " + rows);
        }
        return new TablePrinter(table, rows, maxWidth);
    }

    /** Cuts a cell that is wider than this many columns of a terminal. The default is 50. Numbers are never cut. */
    public TablePrinter maxWidth(int width) {
        if (width <= GAP.length()) {
            throw new ValidationException("maxWidth takes 4 or more, not " + width);
        }
        return new TablePrinter(table, maxRows, width);
    }

    /** Shows every row and all of each cell. */
    public TablePrinter whole() {
        return new TablePrinter(table, Integer.MAX_VALUE, Integer.MAX_VALUE);
    }

    /** Prints aligned columns, with no line break after the last line. */
    public String text() {
        List<String> lines = aligned(cells(UnaryOperator.identity()), false).stream()
                .map(cells -> String.join("  ", cells).stripTrailing())
                .toList();
        return String.join("\n", lines) + (isCut() ? "\n" + count() : "");
    }

    /** Prints a table in GitHub's Markdown, in which every value stays plain text. */
    public String markdown() {
        List<String> lines = aligned(cells(CellText::markdown), true).stream()
                .map(cells -> "| " + String.join(" | ", cells) + " |")
                .toList();
        return String.join("\n", lines) + (isCut() ? "\n\n" + count() : "");
    }

    /** Prints a {@code table} element, in which every value stays plain text. */
    public String html() {
        List<Cells> columns = cells(CellText::html);
        StringBuilder out = new StringBuilder("<table>\n");
        if (isCut()) {
            out.append("<caption>").append(count()).append("</caption>\n");
        }
        out.append("<thead>\n").append(htmlRow(columns, 0, "th")).append("</thead>\n<tbody>\n");
        for (int line = 1; line < lineCount(); line++) {
            out.append(htmlRow(columns, line, "td"));
        }
        return out.append("</tbody>\n</table>").toString();
    }

    /** Returns the {@link #text}, which is what JShell shows. */
    @Override
    public String toString() {
        return text();
    }

    private static String htmlRow(List<Cells> columns, int line, String tag) {
        return columns.stream()
                .map(column -> "<" + tag + " style=\"text-align:" + (column.right() ? "right" : "left") + "\">"
                        + column.texts().get(line) + "</" + tag + ">")
                .collect(Collectors.joining("", "<tr>", "</tr>\n"));
    }

    private boolean isCut() {
        return table.size() > maxRows;
    }

    private int lineCount() {
        return 1 + (isCut() ? maxRows + 1 : table.size());
    }

    private String count() {
        return table.size() + (table.size() == 1 ? " row, " : " rows, ") + maxRows + " shown";
    }

    private List<Cells> cells(UnaryOperator<String> escape) {
        Map<String, Long> uses =
                table.rowType().columns().stream().collect(Collectors.groupingBy(name -> name, Collectors.counting()));
        int head = isCut() ? maxRows - maxRows / 2 : table.size();
        List<Cells> columns = new ArrayList<>();
        for (int i = 0; i < table.rowType().size(); i++) {
            TableColumn<Object> column = table.column(i);
            Field field = column.field();
            boolean number = field.type().isNumeric();
            List<String> texts = new ArrayList<>();
            String heading = uses.getOrDefault(field.column(), 0L) > 1 ? field.label() : field.column();
            texts.add(CellText.oneLine(heading, maxWidth));
            IntConsumer add = row -> texts.add(cell(column.show(row), number));
            IntStream.range(0, head).forEach(add);
            if (isCut()) {
                texts.add(GAP);
                IntStream.range(table.size() - maxRows / 2, table.size()).forEach(add);
            }
            columns.add(new Cells(texts.stream().map(escape).toList(), number));
        }
        return columns;
    }

    private String cell(@Nullable String value, boolean number) {
        if (value == null || number) {
            return String.valueOf(value);
        }
        return value.equals("null") ? Messages.quote(value) : CellText.oneLine(value, maxWidth);
    }

    /** Returns the padded cells of each line, with a rule under the headings. */
    private List<List<String>> aligned(List<Cells> columns, boolean markdown) {
        List<List<String>> lines = Stream.<List<String>>generate(ArrayList::new)
                .limit(lineCount() + 1L)
                .toList();
        for (Cells column : columns) {
            int[] widths = column.texts().stream().mapToInt(CellText::width).toArray();
            int width = Math.max(markdown ? 3 : 1, Arrays.stream(widths).max().orElse(0));
            lines.get(1).add("-".repeat(width - 1) + (markdown && column.right() ? ":" : "-"));
            for (int line = 0; line < widths.length; line++) {
                String text = column.texts().get(line);
                String padding = " ".repeat(width - widths[line]);
                lines.get(line == 0 ? 0 : line + 1).add(column.right() ? padding + text : text + padding);
            }
        }
        return lines;
    }
}
