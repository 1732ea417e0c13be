package dev.schemas.cli;

import static dev.schemas.cli.Tuning.character;
import static dev.schemas.cli.Tuning.count;
import static dev.schemas.cli.Tuning.flag;
import static dev.schemas.cli.Tuning.list;
import static dev.schemas.cli.Tuning.size;
import static dev.schemas.cli.Tuning.text;
import static dev.schemas.cli.Tuning.texts;

import dev.schemas.avro.Avro;
import dev.schemas.csv.Csv;
import dev.schemas.error.Messages;
import dev.schemas.excel.Excel;
import dev.schemas.json.Json;
import dev.schemas.parquet.Parquet;
import dev.schemas.xml.Xml;
import java.nio.charset.Charset;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import picocli.CommandLine.Model.ArgGroupSpec;
import picocli.CommandLine.Model.CommandSpec;

/** The options of the formats. To offer one more, add its line here; help and messages follow. */
final class Tunings {
    /** Which end of a command takes an option. */
    enum Side {
        INPUT,
        /** The input if its format has the option, and else the output. */
        EITHER,
        OUTPUT
    }

    /** Options under one heading of the help. */
    record Section(String heading, Side side, List<Tuning<?>> options) {
        void addTo(CommandSpec command) {
            ArgGroupSpec.Builder group = ArgGroupSpec.builder()
                    .heading("%n" + heading + "%n")
                    .validate(false)
                    .exclusive(false)
                    .order(100 + command.argGroups().size());
            options.forEach(option -> group.addArg(option.option()));
            command.addArgGroup(group.build());
        }
    }

    private Tunings() {}

    static List<Section> ofReading() {
        return List.of(new Section("Formats:", Side.EITHER, spelling()), reading(), limits());
    }

    static List<Section> ofReadingAndWriting() {
        List<Tuning<?>> spelling = spelling();
        String either = "Formats, for the input if it has the option and else for the output.%n"
                + "With out- before its name, as in --out-delimiter, each is for the output alone:";
        List<Tuning<?>> writing = Stream.concat(spelling.stream().map(Tuning::forOutput), writing().stream())
                .toList();
        return List.of(
                new Section(either, Side.EITHER, spelling),
                reading(),
                new Section("Writing:", Side.OUTPUT, writing),
                limits());
    }

    private static List<Tuning<?>> spelling() {
        return List.of(
                character(
                                "--delimiter",
                                "What separates cells: a character, \\t, or a code such as \\x01. Comma, semicolon, tab and bar are found without it.")
                        .on(Csv.class, Csv::delimiter),
                texts("--null", "TEXT", "A text that means null, such as NA. May be repeated.")
                        .calling("nullValues")
                        .on(Csv.class, Csv::nullValues)
                        .on(Excel.class, Excel::nullValues),
                text("--charset", "NAME", "The encoding, such as windows-1252. The default is UTF-8.")
                        .on(Csv.class, Csv::charset)
                        .on(Xml.class, Xml::charset)
                        .on(Json.class, (json, name) -> json.charset(charset(name))),
                flag("--no-header", "There is no line of names.")
                        .setting(Csv.class, Csv::noHeader)
                        .setting(Excel.class, Excel::noHeader),
                character("--quote", "What quotes cells, in place of \".").on(Csv.class, Csv::quote),
                flag("--no-quotes", "Quotes are ordinary characters.").setting(Csv.class, Csv::noQuotes),
                character("--escape", "What makes the next quote, delimiter or line break part of the cell.")
                        .on(Csv.class, Csv::escape),
                character("--list-separator", "What separates the elements of a list in one cell.")
                        .on(Csv.class, Csv::listSeparator),
                flag("--decimal-comma", "Numbers are spelt 1.234,5.")
                        .setting(Csv.class, Csv::decimalComma)
                        .setting(Excel.class, Excel::decimalComma),
                flag("--keep-empty-rows", "A blank line is a row of empty cells.")
                        .setting(Csv.class, Csv::keepEmptyRows)
                        .setting(Excel.class, Excel::keepEmptyRows),
                text("--type-key", "KEY", "The JSON key that names the case of a union, in place of type.")
                        .on(Json.class, Json::typeKey),
                text("--sheet", "NAME", "The sheet of a workbook.").on(Excel.class, Excel::sheet),
                text("--element", "PATH", "The XML element that is a row, such as order or orders/order.")
                        .on(Xml.class, Xml::element));
    }

    private static Section reading() {
        return new Section(
                "Reading:",
                Side.INPUT,
                List.of(
                        count("--skip-lines", "Skip lines at the start of each file.")
                                .on(Csv.class, Csv::skipLines),
                        count("--skip-last-lines", "Skip lines at the end of each file.")
                                .on(Csv.class, Csv::skipLastLines),
                        character("--comment", "Skip the lines that start with this character.")
                                .on(Csv.class, Csv::comment),
                        flag("--header", "The first line is the header, whatever it looks like.")
                                .setting(Csv.class, Csv::header)
                                .setting(Excel.class, Excel::header),
                        list("--columns", "Name the columns of a file that has no header, as in id,name.")
                                .on(Csv.class, Csv::columns)
                                .on(Excel.class, Excel::columns),
                        flag("--trim", "Ignore the spaces around unquoted text.")
                                .setting(Csv.class, Csv::trim)
                                .setting(Xml.class, Xml::trim),
                        flag("--decimal-point", "Numbers are spelt 1,234.5.")
                                .setting(Csv.class, Csv::decimalPoint)
                                .setting(Excel.class, Excel::decimalPoint),
                        flag("--day-first", "03/04/2024 is the third of April.")
                                .setting(Csv.class, Csv::dayFirst)
                                .setting(Excel.class, Excel::dayFirst),
                        flag("--month-first", "03/04/2024 is the fourth of March.")
                                .setting(Csv.class, Csv::monthFirst)
                                .setting(Excel.class, Excel::monthFirst),
                        texts(
                                        "--allow-missing",
                                        "FIELD",
                                        "The header may lack this field of the schema; no other column is its new name.")
                                .on(Csv.class, (csv, fields) -> each(csv, fields, Csv::allowMissing))
                                .on(Excel.class, (excel, fields) -> each(excel, fields, Excel::allowMissing)),
                        text(
                                        "--range",
                                        "CELLS",
                                        "The cells of a sheet, header included: A5:F15, A5:F, B:F, or from A5 on.")
                                .on(Excel.class, Excel::range),
                        count("--skip-last-rows", "Skip rows at the end of a sheet, such as totals.")
                                .on(Excel.class, Excel::skipLastRows),
                        text("--zone", "ID", "The time zone of a sheet's date cells, such as Europe/Berlin.")
                                .on(Excel.class, Excel::zone),
                        flag("--lines", "Each line is one JSON object, so a damaged first line is one bad row.")
                                .setting(Json.class, Json::lines),
                        flag("--legacy-calendar", "Parquet dates before 1582 are Julian, as Hive 2 wrote them.")
                                .setting(Parquet.class, Parquet::legacyCalendar)));
    }

    private static List<Tuning<?>> writing() {
        return List.of(
                flag("--quote-all", "Quote every CSV value.").setting(Csv.class, Csv::quoteAll),
                flag("--crlf", "End CSV lines with CR LF.").setting(Csv.class, Csv::crlf),
                flag("--spreadsheet", "Write CSV for a spreadsheet, in which no text becomes a formula.")
                        .setting(Csv.class, Csv::spreadsheet),
                flag("--omit-nulls", "Leave out the JSON keys whose value is null.")
                        .setting(Json.class, Json::omitNulls),
                text(
                                "--compression",
                                "CODEC",
                                "How Parquet or Avro is compressed: snappy (the default), zstd, uncompressed, ...")
                        .on(
                                Parquet.class,
                                (parquet, name) -> parquet.compression(
                                        Converters.constant("--compression", Parquet.Codec.class, name)))
                        .on(
                                Avro.class,
                                (avro, name) ->
                                        avro.compression(Converters.constant("--compression", Avro.Codec.class, name))),
                flag("--for-hive", "Write Parquet instants as UTC clock times.")
                        .setting(Parquet.class, Parquet::forHive));
    }

    private static Section limits() {
        return new Section(
                "Limits on the input:",
                Side.INPUT,
                List.of(
                        size("--max-cell-bytes", "The largest value (64m).")
                                .on(Csv.class, Csv::maxCellBytes)
                                .on(Parquet.class, Parquet::maxCellBytes)
                                .on(Avro.class, Avro::maxCellBytes),
                        size("--max-row-bytes", "The largest row of JSON, XML or a sheet (64m).")
                                .on(Json.class, Json::maxRowBytes)
                                .on(Excel.class, Excel::maxRowBytes)
                                .on(Xml.class, Xml::maxRowBytes),
                        count(
                                        "--max-inflation",
                                        "How many times its compressed size a large part of a workbook may be (200).")
                                .on(Excel.class, Excel::maxInflation),
                        size("--max-page-bytes", "The largest Parquet page or footer (256m).")
                                .on(Parquet.class, Parquet::maxPageBytes),
                        size("--max-block-bytes", "The largest Avro block or header (256m).")
                                .on(Avro.class, Avro::maxBlockBytes),
                        count("--max-columns", "The most columns (50000).")
                                .on(Csv.class, Csv::maxColumns)
                                .on(Json.class, Json::maxColumns)
                                .on(Xml.class, Xml::maxColumns)
                                .on(Parquet.class, Parquet::maxColumns)
                                .on(Avro.class, Avro::maxColumns),
                        count("--max-depth", "The most levels of nesting (200).")
                                .on(Json.class, Json::maxDepth)
                                .on(Xml.class, Xml::maxDepth)
                                .on(Parquet.class, Parquet::maxDepth)
                                .on(Avro.class, Avro::maxDepth)));
    }

    private static <T> T each(T source, String[] values, BiFunction<T, String, T> option) {
        T result = source;
        for (String value : values) {
            result = option.apply(result, value);
        }
        return result;
    }

    private static Charset charset(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new UsageException("--charset: there is no encoding " + Messages.quote(name));
        }
    }
}
