package dev.schemas.csv;

import static java.util.Objects.requireNonNull;

import dev.schemas.bind.Headers;
import dev.schemas.csv.Head.Line;
import dev.schemas.error.ValidationException;
import dev.schemas.type.Type;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** Without a schema the first line is the header. Where it looks like something else, the user must say. */
final class HeaderDoubts {
    private static final int LINES = 50;

    private HeaderDoubts() {}

    /** Refuses a line that is not as wide as the table below it, or names too few of its columns. */
    static void checkNotTitle(CsvFile file, Head head, Settings given) {
        List<String> names = requireNonNull(file.header()).cells();
        List<Line> table = tableBelow(file, head, file.settings());
        boolean fits = !table.isEmpty() && table.get(0).cells().size() == names.size();
        if (!fits && given.delimiter == Settings.NONE) {
            // A title says nothing of the delimiter.
            table = HeaderSearch.DELIMITERS
                    .chars()
                    .mapToObj(mark -> tableBelow(file, head, file.settings().withDelimiter(mark)))
                    .max(Comparator.comparingInt(List::size))
                    .orElseThrow();
        }
        // A column of row numbers often has no name.
        int named = filled(names) + (names.get(0).isBlank() ? 1 : 0);
        boolean unnamed =
                2 * table.stream().filter(row -> filled(row.cells()) > named).count() > table.size();
        if (table.size() > 1 && (!fits || unnamed)) {
            Line first = table.stream()
                    .max(Comparator.comparingInt(row -> filled(row.cells())))
                    .orElseThrow();
            throw new ValidationException(file.where() + ": this line looks like a title: it fills " + filled(names)
                    + " of the cells, and line " + first.number() + " fills " + filled(first.cells())
                    + ". If that line is the header, say skipLines(" + (first.number() - 1)
                    + "); if it is the first row, add noHeader(); if this one is the header, say header()");
        }
    }

    /** Returns the next rows that have the same number of cells, if they are most and that is more than one. */
    private static List<Line> tableBelow(CsvFile file, Head head, Settings candidate) {
        List<Line> rows =
                head.tentativeRows(candidate, file.dataStart(), file.firstLine(), file.dataStart() + (64 << 10), LINES);
        return rows.stream().collect(Collectors.groupingBy(row -> row.cells().size())).values().stream()
                .filter(alike ->
                        2 * alike.size() > rows.size() && alike.get(0).cells().size() > 1)
                .findFirst()
                .orElse(List.of());
    }

    /** Refuses a line that has a value, and not just a year, in every column that is not text. */
    static void checkNotData(CsvFile file, List<Type> types) {
        if (Headers.looksLikeData(requireNonNull(file.header()).cells(), types)) {
            throw new ValidationException(file.where() + ": this line looks like a row of data, not like names; say"
                    + " noHeader() or columns(...) if the file has no header, or header() if this is it");
        }
    }

    private static int filled(List<String> cells) {
        return (int) cells.stream().filter(cell -> !cell.isBlank()).count();
    }
}
