package dev.schemas.cli;

import dev.schemas.avro.Avro;
import dev.schemas.csv.Csv;
import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.excel.Excel;
import dev.schemas.file.DataFile;
import dev.schemas.file.FileFormat;
import dev.schemas.file.FileSink;
import dev.schemas.file.FileSource;
import dev.schemas.file.FormattedLocation;
import dev.schemas.io.Sink;
import dev.schemas.io.Source;
import dev.schemas.json.Json;
import dev.schemas.parquet.Parquet;
import dev.schemas.xml.Xml;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Finds the source or sink, with options to set, for the name of a format. */
final class Formats {
    static final String NAMES = "csv, tsv, json, jsonl, parquet, avro, xlsx or xml";

    private Formats() {}

    /** Returns a format's name as an extension: in lower case, perhaps with that of a compression after it. */
    static String normal(String format) {
        return format.toLowerCase(Locale.ROOT).replaceFirst("^\\.", "");
    }

    static DataFile fileOf(String format) {
        return new DataFile("file." + normal(format));
    }

    static Source source(String location, DataFile like) {
        return builtIn(location, like) instanceof Source source ? source : new FileSource(location, like.format());
    }

    static Sink sink(String location, DataFile like) {
        return builtIn(location, like) instanceof Sink sink
                ? sink
                : new FileSink(new DataFile(location), like.format());
    }

    /** Returns a sink's format with its options. */
    static FileFormat formatOf(Sink sink) {
        if (sink instanceof Json json) {
            return json.format();
        }
        return sink instanceof FormattedLocation location ? location.format() : ((FileSink) sink).format();
    }

    static boolean isKnown(DataFile file) {
        try {
            file.format();
            return true;
        } catch (ValidationException e) {
            return false;
        }
    }

    /** Checks the format that {@code option} gave for a location, which is null for a stream or a folder. */
    static DataFile named(String option, String format, @Nullable String location) {
        DataFile like = fileOf(format);
        if (!format.matches("[\\w.]+") || !isKnown(like)) {
            throw new UsageException(
                    option + " takes " + NAMES + ", perhaps with .gz, .zst or .bz2, not " + Messages.quote(format));
        }
        if (location != null
                && like.compression().isPresent()
                && !like.compression().equals(new DataFile(location).compression())) {
            throw new UsageException(option + " " + format + ": only its own extension compresses a file; rename "
                    + location + ", or use - for it");
        }
        return like;
    }

    /** Returns null for a format that a jar in SCHEMAS_CLASSPATH provides. */
    private static @Nullable Object builtIn(String location, DataFile like) {
        boolean sameName = new DataFile(location).extension().equals(like.extension());
        return switch (like.extension()) {
            case "csv" ->
                new DataFile(location).extension().equals("tsv")
                        ? Csv.file(location).delimiter(',')
                        : Csv.file(location);
            case "tsv" -> sameName ? Csv.file(location) : Csv.file(location).delimiter('\t');
            case "json" ->
                List.of("jsonl", "ndjson").contains(new DataFile(location).extension())
                        ? Json.file(location).array()
                        : Json.file(location);
            case "jsonl", "ndjson" -> Json.file(location).lines();
            case "parquet" -> Parquet.file(location);
            case "avro" -> Avro.file(location);
            case "xlsx" -> Excel.file(location);
            case "xml" -> Xml.file(location);
            default -> null;
        };
    }
}
