package dev.schemas.csv;

import dev.schemas.csv.Settings.HeaderRule;
import dev.schemas.dataset.Dataset;
import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.expr.Expr;
import dev.schemas.file.DataFile;
import dev.schemas.file.FileFormat;
import dev.schemas.file.FormattedLocation;
import dev.schemas.file.Locations;
import dev.schemas.file.Options;
import dev.schemas.file.TextFiles;
import dev.schemas.text.Spelling;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A CSV or TSV file, or a folder or glob of them, with its options. It is both a source and a sink. Immutable: each
 * option returns a new value.
 *
 * <p>Reading needs no option for the usual delimiters, line ends, byte order marks, title lines, or spellings of
 * numbers and dates. What is written reads back the same with the same options.
 */
public final class Csv implements FormattedLocation {
    private static final int LARGEST_CELL = 1 << 29;

    private final String location;
    private final Settings settings;

    private Csv(String location, Settings settings) {
        this.location = location;
        this.settings = settings;
    }

    /** Names a file, folder or glob. A name that ends in {@code .tsv} is written with tabs, any other with commas. */
    public static Csv file(String location) {
        boolean tabs = new DataFile(location).extension().equals("tsv");
        return new Csv(location, new Settings().with(copy -> copy.usualDelimiter = tabs ? '\t' : ','));
    }

    /** Names a file or folder. */
    public static Csv file(Path path) {
        return file(Locations.of(path));
    }

    /** Names a folder of CSV files, with partitions or without. For options, see {@link #asDataset}. */
    public static Dataset dataset(String location) {
        return file(location).asDataset();
    }

    public static Dataset dataset(Path path) {
        return file(path).asDataset();
    }

    /** Takes the location as a dataset's folder, whose files have these options. With tabs they end in .tsv. */
    public Dataset asDataset() {
        return Dataset.of(location, settings.delimiter == '\t' ? "tsv" : "csv", format());
    }

    /** Separates cells with this character. Without it, reading tries comma, semicolon, tab and bar. */
    public Csv delimiter(char delimiter) {
        return with(copy -> copy.delimiter = mark("delimiter", delimiter, false));
    }

    /** Quotes cells with this character in place of {@code "}. */
    public Csv quote(char quote) {
        return with(copy -> copy.quote = mark("quote", quote, true));
    }

    /** Treats quotes as ordinary characters. */
    public Csv noQuotes() {
        return with(copy -> copy.quote = Settings.NONE);
    }

    /** Takes a quote, delimiter or line break after this character as part of the cell. */
    public Csv escape(char escape) {
        return with(copy -> copy.escape = mark("escape", escape, true));
    }

    /** Skips the lines that start with this character. */
    public Csv comment(char comment) {
        return with(copy -> copy.comment = mark("comment", comment, true));
    }

    /** Takes the first line that is not empty or skipped as the header, whatever it looks like. */
    public Csv header() {
        return withHeader(HeaderRule.FIRST_LINE, List.of());
    }

    /** Says that there is no header: the columns are the schema's fields in order, or else column_1, column_2, ... */
    public Csv noHeader() {
        return withHeader(HeaderRule.ABSENT, List.of());
    }

    /** Names the columns of a file that is read without a header. To replace a header, add {@code skipLines(1)}. */
    public Csv columns(String... names) {
        return withHeader(HeaderRule.ABSENT, List.of(names));
    }

    /** Skips lines at the start of each file, counted as an editor counts them. */
    public Csv skipLines(int count) {
        return with(copy -> copy.skipLines = Options.within("skipLines", count, 0, Integer.MAX_VALUE));
    }

    /** Skips lines at the end of each file, counted back from the last that is not empty. */
    public Csv skipLastLines(int count) {
        return with(copy -> copy.skipLastLines = Options.within("skipLastLines", count, 0, Integer.MAX_VALUE));
    }

    /** Reads and writes this encoding in place of UTF-8. A byte order mark in the file overrules it. */
    public Csv charset(Charset charset) {
        return with(copy -> copy.charset = charset.name());
    }

    /** Does the same for an encoding's name, such as {@code windows-1252}. */
    public Csv charset(String name) {
        return charset(TextFiles.charset(name));
    }

    /** Reads these texts as null in every column, unless they are quoted text, and writes null as the first. */
    public Csv nullValues(String... texts) {
        return with(copy -> copy.nullValues = List.of(texts));
    }

    /** Reads and writes a list field as one cell, with this character between the elements. */
    public Csv listSeparator(char separator) {
        return with(copy -> copy.listSeparator = mark("listSeparator", separator, true));
    }

    /** Ignores the spaces around unquoted text too, and those before an opening quote. */
    public Csv trim() {
        return with(copy -> copy.trim = true);
    }

    /** Reads a row that is blank, or has only delimiters, as a row of empty cells. Otherwise it is skipped. */
    public Csv keepEmptyRows() {
        return with(copy -> copy.keepEmptyRows = true);
    }

    /** Reads numbers as {@code 1,234.5} in each column that has no {@code @Format}. */
    public Csv decimalPoint() {
        return with(copy -> copy.numbers = Spelling.DECIMAL_POINT);
    }

    /** Reads numbers as {@code 1.234,5}, and writes a decimal comma, in each column that has no {@code @Format}. */
    public Csv decimalComma() {
        return with(copy -> copy.numbers = Spelling.DECIMAL_COMMA);
    }

    /** Reads {@code 03/04/2024} as the third of April in each column that has no {@code @Format}. */
    public Csv dayFirst() {
        return with(copy -> copy.dates = Spelling.DAY_FIRST);
    }

    /** Reads {@code 03/04/2024} as the fourth of March in each column that has no {@code @Format}. */
    public Csv monthFirst() {
        return with(copy -> copy.dates = Spelling.MONTH_FIRST);
    }

    /** Says that the header may lack an optional or defaulted field, and that no unknown column is its new name. */
    public Csv allowMissing(Expr field) {
        return allowMissing(Options.fieldName("allowMissing", field));
    }

    /** Does the same for a field's or column's name. */
    public Csv allowMissing(String field) {
        return with(copy -> copy.mayBeMissing =
                Stream.concat(settings.mayBeMissing.stream(), Stream.of(field)).toList());
    }

    /** Without a schema, infers the types from every row of every file, and so also which fields are required. */
    public Csv inferFromAllRows() {
        return with(copy -> copy.inferFromAllRows = true);
    }

    /** Sets the limit on one cell, which is 64 MiB at first. */
    public Csv maxCellBytes(int bytes) {
        return with(copy -> copy.maxCellBytes = Options.within("maxCellBytes", bytes, 1, LARGEST_CELL));
    }

    /** Sets the limit on the cells of one row, which is 50,000 at first. */
    public Csv maxColumns(int count) {
        return with(copy -> copy.maxColumns = Options.within("maxColumns", count, 1, Integer.MAX_VALUE));
    }

    /** Writes every value in quotes. Null stays unquoted. */
    public Csv quoteAll() {
        return with(copy -> copy.quoteAll = true);
    }

    /** Ends written lines with CR LF in place of LF. */
    public Csv crlf() {
        return with(copy -> copy.crlf = true);
    }

    /**
     * Writes for a spreadsheet: a byte order mark, CR LF, all text quoted, and an apostrophe before any text that
     * would otherwise become a formula. That apostrophe stays when the file is read.
     */
    public Csv spreadsheet() {
        return crlf().with(copy -> copy.spreadsheet = true);
    }

    @Override
    public FileFormat format() {
        settings.check(name());
        return new CsvFormat(settings);
    }

    @Override
    public String location() {
        return location;
    }

    @Override
    public String name() {
        return Locations.withoutSecrets(location);
    }

    @Override
    public String toString() {
        return name();
    }

    Csv with(Consumer<Settings> change) {
        return new Csv(location, settings.with(change));
    }

    private Csv withHeader(HeaderRule rule, List<String> columns) {
        return with(copy -> {
            copy.header = rule;
            copy.columns = columns;
        });
    }

    private static int mark(String option, char mark, boolean ascii) {
        if (mark == '\n' || mark == '\r' || Character.isSurrogate(mark) || (ascii && mark > 127)) {
            throw new ValidationException(
                    option + ": " + Messages.quote(String.valueOf(mark)) + " will not do; it must be "
                            + (ascii ? "an ASCII" : "a whole") + " character other than a line break");
        }
        return mark;
    }
}
