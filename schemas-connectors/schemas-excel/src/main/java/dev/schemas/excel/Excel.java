package dev.schemas.excel;

import dev.schemas.dataset.Dataset;
import dev.schemas.error.Messages;
import dev.schemas.error.StorageException;
import dev.schemas.error.ValidationException;
import dev.schemas.expr.Expr;
import dev.schemas.file.DataFile;
import dev.schemas.file.FileFormat;
import dev.schemas.file.FormattedLocation;
import dev.schemas.file.Locations;
import dev.schemas.file.Options;
import dev.schemas.io.Sink;
import dev.schemas.text.Spelling;
import dev.schemas.type.RowType;
import java.io.IOException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A sheet of an {@code .xlsx} workbook, or of each workbook in a folder or glob, with its options. It is both a source
 * and a sink. Immutable: each option returns a new value.
 *
 * <p>Reading takes the values that the cells hold, not what they display; a formula gives the result that was saved
 * with it. Writing never makes a formula, and stores as text what a number or date cell would change. Sinks of one job
 * that name different sheets of the same file make one workbook.
 */
public final class Excel implements FormattedLocation {
    private final String location;
    private final Settings settings;

    private Excel(String location, Settings settings) {
        this.location = location;
        this.settings = settings;
    }

    /** Names a file, folder or glob. */
    public static Excel file(String location) {
        return new Excel(location, new Settings());
    }

    /** Names a file or folder. */
    public static Excel file(Path path) {
        return file(Locations.of(path));
    }

    /** Names a folder of workbooks, with partitions or without. For options, see {@link #asDataset}. */
    public static Dataset dataset(String location) {
        return file(location).asDataset();
    }

    public static Dataset dataset(Path path) {
        return file(path).asDataset();
    }

    /** Takes the location as a dataset's folder, whose files have these options. */
    public Dataset asDataset() {
        return Dataset.of(location, "xlsx", format());
    }

    /** Opens the workbook and lists its worksheets, the hidden ones too, in the order of their tabs. */
    public List<String> sheetNames() {
        try (Book book = Book.open(new DataFile(location), settings)) {
            return book.sheetNames();
        } catch (IOException e) {
            throw StorageException.at(name(), e);
        }
    }

    /** Names the sheet. Without it, reading takes the first visible one that has the table, and writing says Sheet1. */
    public Excel sheet(String name) {
        return with(copy -> copy.sheet = name);
    }

    /** Reads only these cells, the header included: {@code A5:F15}, {@code A5:F}, {@code B:F}, or from {@code A5} on. */
    public Excel range(String cells) {
        return with(copy -> copy.range = Range.ofOption(cells));
    }

    /** Takes the first row that is not empty as the header, whatever it looks like. */
    public Excel header() {
        return withHeader(Settings.HeaderRule.FIRST_ROW, List.of());
    }

    /** Says that there is no header: the columns are the schema's fields in order, or else column_1, column_2, ... */
    public Excel noHeader() {
        return withHeader(Settings.HeaderRule.ABSENT, List.of());
    }

    /** Names the columns of a sheet that is read without a header. To replace a header, add {@code range("A2")}. */
    public Excel columns(String... names) {
        return withHeader(Settings.HeaderRule.ABSENT, List.of(names));
    }

    /** Leaves out this many of the last rows that are not empty, such as totals, and takes no other for a note. */
    public Excel skipLastRows(int count) {
        return with(copy -> copy.skipLastRows = Options.within("skipLastRows", count, 0, 10_000));
    }

    /** Reads each empty row above the last one that is filled as a row of empty cells. */
    public Excel keepEmptyRows() {
        return with(copy -> copy.keepEmptyRows = true);
    }

    /** Reads these texts, or errors such as {@code #N/A}, as null. */
    public Excel nullValues(String... texts) {
        return with(copy -> copy.nullValues = List.of(texts));
    }

    /** Says that the header may lack a field, and that no other column is its new name. */
    public Excel allowMissing(String field) {
        return with(copy -> copy.mayBeMissing =
                Stream.concat(settings.mayBeMissing.stream(), Stream.of(field)).toList());
    }

    /** Does the same for a typed field. */
    public Excel allowMissing(Expr field) {
        return allowMissing(Options.fieldName("allowMissing", field));
    }

    /** Says in which zone the clock times of date cells are, so that they can be read as instants. */
    public Excel zone(ZoneId zone) {
        return with(copy -> copy.zone = zone);
    }

    /** Does the same for a zone's name, such as {@code Europe/Berlin}. */
    public Excel zone(String id) {
        try {
            return zone(ZoneId.of(id));
        } catch (DateTimeException e) {
            throw new ValidationException("zone: there is no time zone " + Messages.quote(id), e);
        }
    }

    /** Says that numbers in text cells are spelt {@code 1.234,5}. */
    public Excel decimalComma() {
        return with(copy -> copy.numbers = Spelling.DECIMAL_COMMA);
    }

    /** Says that numbers in text cells are spelt {@code 1,234.5}. */
    public Excel decimalPoint() {
        return with(copy -> copy.numbers = Spelling.DECIMAL_POINT);
    }

    /** Says that {@code 03/04/2024} in a text cell is the third of April. */
    public Excel dayFirst() {
        return with(copy -> copy.dates = Spelling.DAY_FIRST);
    }

    /** Says that {@code 03/04/2024} in a text cell is the fourth of March. */
    public Excel monthFirst() {
        return with(copy -> copy.dates = Spelling.MONTH_FIRST);
    }

    /** Infers the schema from every row, and not from the first 20,000. */
    public Excel inferFromAllRows() {
        return with(copy -> copy.inferFromAllRows = true);
    }

    /** Changes the limit of 64 MiB on the text of one row. */
    public Excel maxRowBytes(int bytes) {
        return with(copy -> copy.maxRowBytes = Options.within("maxRowBytes", bytes, 1, 1 << 29));
    }

    /** Changes the limit of 200 on how many times as large as its compressed form a part of over 16 MiB may be. */
    public Excel maxInflation(int times) {
        return with(copy -> copy.maxInflation = Options.within("maxInflation", times, 1, Integer.MAX_VALUE));
    }

    /** Lets the writing of a named sheet replace a workbook that has other sheets, which are then lost. */
    public Excel replace() {
        return with(copy -> copy.replace = true);
    }

    @Override
    public FileFormat format() {
        return new ExcelFormat(settings);
    }

    @Override
    public void check(RowType rowType) throws IOException {
        FormattedLocation.super.check(rowType);
        SharedWorkbook.requireNoSheetLost(new DataFile(location), List.of(settings));
    }

    @Override
    public List<Sink> shareDestination(List<Sink> sinks) {
        if (!sinks.stream().allMatch(Excel.class::isInstance)) {
            return sinks;
        }
        List<Settings> sheets =
                sinks.stream().map(sink -> ((Excel) sink).settings).toList();
        return new SharedWorkbook(new DataFile(location), sheets).sinks();
    }

    @Override
    public String location() {
        return location;
    }

    @Override
    public String toString() {
        return name();
    }

    private Excel with(Consumer<Settings> change) {
        return new Excel(location, settings.with(change));
    }

    private Excel withHeader(Settings.HeaderRule rule, List<String> columns) {
        return with(copy -> {
            copy.header = rule;
            copy.columns = columns;
        });
    }
}
