package dev.schemas.excel;

import dev.schemas.bind.Headers;
import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.excel.Book.DefinedTable;
import dev.schemas.excel.Book.Sheet;
import dev.schemas.excel.Settings.HeaderRule;
import dev.schemas.type.RowType;
import dev.schemas.type.Trait;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a workbook's sheet and header. */
final class TableSearch {
    private static final Pattern NUMBERED = Pattern.compile("column_(\\d{1,5})");
    private static final int ROWS_BELOW_TITLE = 50;

    private final Book book;
    private final Settings settings;
    private final Range range;

    /** A row that may be the header, and the columns of the sheet that it would head. */
    private record Candidate(int row, List<String> cells, Range columns) {}

    TableSearch(Book book, Settings settings) {
        this.book = book;
        this.settings = settings;
        this.range = settings.range != null ? settings.range : Range.SHEET;
    }

    /** Takes as the header the first row that matches the most fields, in the first sheet where any does. */
    SheetTable find(RowType declared) throws IOException {
        if (settings.header == HeaderRule.ABSENT || declared.size() == 0) {
            return atTop(declared);
        }
        List<Sheet> sheets = sheets();
        for (Sheet sheet : sheets) {
            List<DefinedTable> tables = tables(sheet);
            Candidate header = bestMatch(sheet, tables, declared);
            if (header != null) {
                checkNoRivalSheet(sheet, header, sheets.subList(sheets.indexOf(sheet) + 1, sheets.size()), declared);
                SheetTable table = below(sheet, header, tables);
                Headers.checkNotRenamed(
                        table.whereHeader(), table.header(), declared, settings.mayBeMissing, Excel.class);
                return table;
            }
        }
        SheetTable first = atTop(declared);
        boolean secret = declared.anyField(field -> field.has(Trait.Sensitive.class));
        throw new ValidationException(first.whereHeader() + ": no row near the top names any of the columns "
                + Messages.list(declared.columns()) + "; the first is "
                + (secret ? Messages.HIDDEN : Messages.quote(String.join(", ", first.header())))
                + ". Name the columns with @Column, or say noHeader(), range(cells) or sheet(name). Sheets there: "
                + Messages.list(book.sheetNames()));
    }

    /** Takes the first row as the header, unless a table was marked below titles. Where in doubt, the user must say. */
    SheetTable findWithoutSchema() throws IOException {
        SheetTable table = atTop(null);
        if (settings.header != HeaderRule.SEARCH || settings.range != null) {
            return table;
        }
        List<DefinedTable> tables = tables(table.sheet());
        Candidate marked =
                tables.size() == 1 ? markedHeader(table.sheet(), tables.get(0).cells()) : null;
        if (marked != null) {
            return below(table.sheet(), marked, tables);
        }
        checkNotTitle(table);
        return table;
    }

    /** The rows of a summary in front, or of one month of twelve, could pass for the whole table's. */
    private void checkNoRivalSheet(Sheet found, Candidate header, List<Sheet> later, RowType declared)
            throws IOException {
        Headers headers = new Headers(declared);
        int matches = headers.countMatches(header.cells());
        for (Sheet sheet : later) {
            Candidate rival = bestMatch(sheet, tables(sheet), declared);
            int rivalMatches = rival == null ? 0 : headers.countMatches(rival.cells());
            if (rivalMatches >= matches) {
                throw new ValidationException(book.where(found) + ": this sheet has " + matches + " of the "
                        + declared.size() + " columns, and a later one has "
                        + (rivalMatches > matches ? "more" : "as many") + "; say sheet("
                        + Messages.quote(sheet.name()) + "), or sheet(" + Messages.quote(found.name()) + ")");
            }
        }
    }

    private List<Sheet> sheets() {
        String wanted = settings.sheet;
        List<Sheet> found = book.sheets().stream()
                .filter(sheet ->
                        wanted == null ? sheet.visible() : sheet.name().strip().equalsIgnoreCase(wanted.strip()))
                .sorted(Comparator.comparing(sheet -> !sheet.name().equals(wanted)))
                .toList();
        if (found.isEmpty()) {
            throw new ValidationException(book.file()
                    + (wanted == null
                            ? ": all sheets are hidden; name one with sheet(name)."
                            : ": there is no sheet " + Messages.quote(wanted)
                                    + Messages.suggestion(wanted, book.sheetNames()))
                    + " Sheets there: " + Messages.list(book.sheetNames()));
        }
        return wanted == null ? found : found.subList(0, 1);
    }

    private List<DefinedTable> tables(Sheet sheet) throws IOException {
        return range.lastRow() < Range.ROWS ? List.of() : book.tables(sheet);
    }

    private @Nullable Candidate bestMatch(Sheet sheet, List<DefinedTable> tables, RowType declared) throws IOException {
        Headers headers = new Headers(declared);
        int width = numberedColumns(declared);
        int most = settings.header == HeaderRule.FIRST_ROW ? 1 : Headers.SEARCHED;
        Candidate best = null;
        int bestMatches = 0;
        Cells row = new Cells();
        try (SheetReader reader = new SheetReader(book, sheet, range)) {
            for (int seen = 0; seen < most && bestMatches < declared.size() && reader.next(row); seen++) {
                for (Candidate candidate : candidates(row, tables, width)) {
                    int matches = headers.countMatches(candidate.cells());
                    if (matches > bestMatches) {
                        best = candidate;
                        bestMatches = matches;
                    }
                }
            }
        }
        return best;
    }

    /** Returns the header of each marked table that starts in a row, and then the whole row. */
    private List<Candidate> candidates(Cells row, List<DefinedTable> tables, int width) {
        int number = row.numbers()[0];
        List<String> cells = row.strings();
        List<Candidate> candidates = new ArrayList<>();
        for (DefinedTable table : tables) {
            Range marked = table.cells();
            if (settings.range == null && marked.firstRow() == number && marked.lastColumn() < cells.size()) {
                candidates.add(
                        new Candidate(number, cells.subList(marked.firstColumn(), marked.lastColumn() + 1), marked));
            }
        }
        candidates.add(new Candidate(number, widened(cells, width), range));
        return candidates;
    }

    /** Returns the table that starts in the first row of the first sheet that has any. */
    private SheetTable atTop(@Nullable RowType declared) throws IOException {
        List<Sheet> sheets = sheets();
        Cells row = new Cells();
        for (Sheet sheet : sheets) {
            try (SheetReader reader = new SheetReader(book, sheet, range)) {
                if (reader.next(row)) {
                    return settings.header == HeaderRule.ABSENT
                            ? withoutHeader(sheet, declared)
                            : below(sheet, new Candidate(row.numbers()[0], row.strings(), range), tables(sheet));
                }
            }
        }
        if (settings.header == HeaderRule.ABSENT) {
            return withoutHeader(sheets.get(0), declared);
        }
        throw new ValidationException(book.where(sheets.get(0))
                + ": there is no header, and no rows; if a sheet may be empty and never has a header, say noHeader()");
    }

    private SheetTable withoutHeader(Sheet sheet, @Nullable RowType declared) {
        List<String> names = settings.columns;
        if (declared != null) {
            boolean numbered = declared.columns().stream().allMatch(NUMBERED.asMatchPredicate());
            names = Headers.names(
                    widened(names.isEmpty() && !numbered ? declared.columns() : names, numberedColumns(declared)));
        }
        String where = book.where(sheet);
        return new SheetTable(
                where, sheet, range, List.of(), Headers.distinct(where + ": ", names, "leave it out"), 0, false, 0);
    }

    private SheetTable below(Sheet sheet, Candidate header, List<DefinedTable> tables) {
        DefinedTable own = tables.stream()
                .filter(table -> table.cells().firstRow() == header.row() && overlap(table.cells(), header.columns()))
                .max(Comparator.comparingInt(table -> table.cells().lastRow()))
                .orElse(null);
        int last = range.lastRow();
        for (DefinedTable other : tables) {
            if (own != null
                    && other.cells().firstRow() > own.cells().lastRow()
                    && overlap(other.cells(), own.cells())) {
                last = Math.min(last, other.cells().firstRow() - 1);
            }
        }
        String where = book.where(sheet);
        List<String> names = Headers.distinct(
                where + ", row " + header.row() + ": ",
                Headers.names(header.cells()),
                "leave one out with range(cells), or start the range below the header and name them all with columns(...)");
        boolean totals = own != null && own.hasTotals();
        return new SheetTable(
                where,
                sheet,
                header.columns().rows(header.row() + 1, last),
                List.copyOf(header.cells()),
                names,
                own == null ? 0 : own.cells().lastRow() - (totals ? 1 : 0),
                totals,
                header.row() - range.firstRow());
    }

    /** Returns the header of a marked table, unless a row above it is as wide, and so may be data. */
    private @Nullable Candidate markedHeader(Sheet sheet, Range marked) throws IOException {
        Cells row = new Cells();
        try (SheetReader reader = new SheetReader(book, sheet, range.rows(1, marked.firstRow()))) {
            for (int seen = 0; seen < Headers.SEARCHED && reader.next(row); seen++) {
                if (row.numbers()[0] == marked.firstRow()) {
                    return new Candidate(marked.firstRow(), row.strings(), range);
                }
                if (row.filled() >= marked.width()) {
                    return null;
                }
            }
        }
        return null;
    }

    /** Refuses a header that names fewer columns than most rows below it fill. */
    private void checkNotTitle(SheetTable table) throws IOException {
        int named = table.header().size() - table.unnamedColumns().size();
        int rows = 0;
        int wider = 0;
        int most = 0;
        String corner = "";
        Cells row = new Cells();
        try (SheetReader reader = new SheetReader(book, table.sheet(), table.body())) {
            for (; rows < ROWS_BELOW_TITLE && reader.next(row); rows++) {
                int filled = row.filled();
                // A column of row labels often has no name.
                boolean label = filled > 0
                        && named > 1
                        && row.column(0) < table.header().size()
                        && table.header().get(row.column(0)).isBlank();
                wider += filled > named + (label ? 1 : 0) ? 1 : 0;
                if (filled > most) {
                    most = filled;
                    corner = Range.letters(row.column(0)) + row.numbers()[0];
                }
            }
        }
        if (wider > 1 && 2 * wider >= rows) {
            throw new ValidationException(table.whereHeader() + ": this row looks like a title: it fills " + named
                    + " of the cells, and the row at " + corner + " fills " + most
                    + ". If that row is the header, say range(" + Messages.quote(corner)
                    + "); if this one is, say header()");
        }
    }

    private static boolean overlap(Range a, Range b) {
        return a.firstColumn() <= b.lastColumn() && b.firstColumn() <= a.lastColumn();
    }

    /** Returns how wide a header must be for each field such as {@code column_7} to have its cell. */
    private static int numberedColumns(RowType declared) {
        return declared.columns().stream()
                .map(NUMBERED::matcher)
                .filter(Matcher::matches)
                .mapToInt(name -> Math.min(Range.COLUMNS, Integer.parseInt(name.group(1))))
                .max()
                .orElse(0);
    }

    private static List<String> widened(List<String> cells, int width) {
        return Stream.concat(cells.stream(), Collections.nCopies(Math.max(0, width - cells.size()), "").stream())
                .toList();
    }
}
