package dev.schemas.cli;

import dev.schemas.RejectFile;
import dev.schemas.buckets.Buckets;
import dev.schemas.csv.Csv;
import dev.schemas.error.Messages;
import dev.schemas.error.StorageException;
import dev.schemas.excel.Excel;
import dev.schemas.file.DataFile;
import dev.schemas.file.FileSource;
import dev.schemas.file.Locations;
import dev.schemas.io.Source;
import dev.schemas.json.Json;
import dev.schemas.mongodb.Mongo;
import dev.schemas.type.Names;
import dev.schemas.xml.Xml;
import java.io.IOException;
import java.util.Arrays;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that say what to read. */
@SuppressWarnings("NullAway.Init")
final class Input {
    private static final String REJECTS = "rejects";

    @Parameters(
            index = "0",
            paramLabel = "IN",
            description = "A file, a folder, a quoted glob, a jdbc: or mongodb:// URL, or - for standard input.")
    String location;

    @Option(
            names = "--from",
            paramLabel = "FORMAT",
            order = 20,
            description =
                    "The input's format, where no extension tells it: " + Formats.NAMES
                            + "; csv.gz and the like for a compressed stream; rejects for the mended rows in a file of --rejects.")
    @Nullable
    String from;

    @Option(
            names = "--table",
            paramLabel = "NAME",
            order = 30,
            description =
                    "The table or collection at a database's URL. The password may be in " + Databases.PASSWORD + ".")
    @Nullable
    String table;

    @Option(
            names = "--query",
            paramLabel = "SQL",
            order = 31,
            description = "Read the rows of a query in place of a table; for MongoDB, a filter or pipeline in JSON.")
    @Nullable
    String query;

    boolean isDatabase() {
        return Databases.isUrl(location);
    }

    boolean hasSql() {
        return query != null && !Databases.isMongo(location);
    }

    boolean isBuckets() {
        return !isDatabase() && !location.equals(Locations.STANDARD) && Buckets.existAt(location);
    }

    /** Returns the source with its options, for a command that has no other end to take any. */
    Source alone(Console console, Choices choices, @Nullable String usualTable) {
        checkTable();
        Source source = source(console, choices, usualTable);
        choices.requireAllTaken(source.name());
        return source;
    }

    /** Refuses --table unless the input has a use for it. */
    void checkTable() {
        if (table != null && (!isDatabase() || hasSql())) {
            throw new UsageException(isDatabase() ? "give --table or --query, not both" : "--table is for a jdbc: URL");
        }
    }

    Source source(Console console, Choices choices, @Nullable String usualTable) {
        if (isDatabase()) {
            return database(console.variable(Databases.PASSWORD), table != null ? table : usualTable);
        }
        if (query != null) {
            throw new UsageException("--query is for a jdbc: URL as the input");
        }
        if (REJECTS.equals(from)) {
            return RejectFile.of(location);
        }
        if (location.equals(Locations.STANDARD)) {
            if (from == null) {
                throw new UsageException("standard input needs --from: " + Formats.NAMES);
            }
            DataFile like = Formats.named("--from", from, null);
            return choices.tune(Formats.source(console.input(Formats.normal(from)), like));
        }
        return choices.tune(
                from != null ? Formats.source(location, Formats.named("--from", from, location)) : byExtension());
    }

    /** Returns the same source, inferring its types from every row. */
    static Source scanningAll(Source source) {
        if (source instanceof Mongo mongo) {
            return mongo.inferFromAllRows();
        }
        if (source instanceof Excel excel) {
            return excel.inferFromAllRows();
        }
        if (source instanceof Xml xml) {
            return xml.inferFromAllRows();
        }
        return source instanceof Csv csv
                ? csv.inferFromAllRows()
                : source instanceof Json json ? json.inferFromAllRows() : source;
    }

    /** Returns what to call the rows: the table, or the file without its folder and extensions. */
    String stem() {
        if (isDatabase() || location.equals(Locations.STANDARD)) {
            return table != null ? Names.simple(table) : "data";
        }
        return Arrays.stream(Locations.withoutSecrets(location).split("[/\\\\]"))
                .map(part -> part.replaceFirst("\\..*", ""))
                .filter(part -> part.codePoints().anyMatch(Character::isLetterOrDigit) && !part.contains("="))
                .reduce("data", (first, second) -> second);
    }

    private Source database(@Nullable String password, @Nullable String name) {
        if (from != null) {
            throw new UsageException("--from is for files and standard input");
        }
        if (Databases.isMongo(location)) {
            if (name == null) {
                throw new UsageException("a mongodb:// URL needs --table with the name of the collection");
            }
            Mongo collection = Databases.collection(location, password, name);
            return query == null ? collection : Databases.query(collection, query);
        }
        if (query != null) {
            return Databases.query(location, password, query);
        }
        if (name == null) {
            throw new UsageException("a jdbc: URL needs --table or --query");
        }
        return Databases.isHive(location)
                ? Databases.hiveTable(location, password, name)
                : Databases.table(location, password, name);
    }

    private Source byExtension() {
        DataFile file = new DataFile(location);
        Set<String> extensions = new TreeSet<>();
        try {
            for (String path : file.storage().list(location)) {
                extensions.add(new DataFile(path).storedExtension());
            }
        } catch (IOException e) {
            throw StorageException.at(location, e);
        }
        if (extensions.isEmpty()) {
            // The library says why there is nothing to read.
            return Formats.isKnown(file) ? Formats.source(location, file) : new FileSource(location, null);
        }
        if (extensions.size() > 1) {
            throw new UsageException(location + " holds files of several kinds (" + Messages.list(extensions)
                    + "); choose some with a quoted glob, or say with --from what they all are");
        }
        DataFile like = Formats.fileOf(extensions.iterator().next());
        if (!Formats.isKnown(like)) {
            throw new UsageException(location + ": the extension does not name a format; give --from " + Formats.NAMES);
        }
        return Formats.source(location, like);
    }
}
