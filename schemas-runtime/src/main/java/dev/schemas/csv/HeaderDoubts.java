package dev.schemas.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.schemas.csv.Head.Line;
import dev.schemas.error.ValidationException;
import dev.schemas.text.CellRules;
import dev.schemas.text.Spelling;
import dev.schemas.text.TypeInference;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Without a schema the first line is the header. Where it looks like something else, the user must say. */
final class HeaderDoubts {
    private static final int LINES = 50;
    private static final Pattern YEAR = Pattern.compile("(1[89]|2[01])\\d\\d");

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
        List<String> cells = requireNonNull(file.header()).cells();
        boolean telling = false;
        for (int i = 0; i < types.size(); i++) {
            String cell = cells.get(i).strip();
            if (types.get(i) != Scalar.TEXT && !cell.isEmpty() && !CellRules.NULL_MARKERS.contains(cell)) {
                if (!isValue(types.get(i), cell)) {
                    return;
                }
                telling |= !YEAR.matcher(cell).matches();
            }
        }
        if (telling) {
            throw new ValidationException(file.where() + ": this line looks like a row of data, not like names; say"
                    + " noHeader() or columns(...) if the file has no header, or header() if this is it");
        }
    }

    private static boolean isValue(Type type, String cell) {
        byte[] bytes = cell.getBytes(UTF_8);
        List<TypeInference> readings = List.of(
                new TypeInference(true, Spelling.DECIMAL_POINT, Spelling.DAY_FIRST),
                new TypeInference(true, Spelling.DECIMAL_COMMA, Spelling.MONTH_FIRST));
        readings.forEach(reading -> reading.offer(bytes, 0, bytes.length));
        return readings.stream()
                .map(TypeInference::type)
                .anyMatch(read -> type.isNumeric() ? read.isNumeric() : read.equals(type));
    }

    private static int filled(List<String> cells) {
        return (int) cells.stream().filter(cell -> !cell.isBlank()).count();
    }
}
