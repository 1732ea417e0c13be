package dev.schemas.hive;

import dev.schemas.Flow;
import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.file.DataFile;
import dev.schemas.file.FileFormat;
import dev.schemas.file.FileSource;
import dev.schemas.file.Locations;
import dev.schemas.file.internal.Listing;
import dev.schemas.hive.Options.Mode;
import dev.schemas.io.ScanRequest;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** LOAD DATA, which by itself takes any file, and leaves queries to fail or give nulls. */
final class LoadData {
    private LoadData() {}

    static void run(Metastore table, Options options, Path files, Map<String, ? extends @Nullable Object> values)
            throws IOException {
        Partition partition = Partition.of(table.label(), table.keys(), values);
        if (!partition.isOf(table.keys()) || partition.hasNull()) {
            throw new ValidationException(table.label() + ": loadData needs a value for each partition key: "
                    + Messages.list(new RowType(table.keys()).columns()));
        }
        if (options.mode == Mode.REPLACE && !table.keys().isEmpty()) {
            throw new ValidationException(table.label() + ": loadData fills one partition; say replacePartitions()");
        }
        String path = files.toAbsolutePath().normalize().toString();
        if (path.chars().anyMatch(c -> "*?[]{}\\%#:".indexOf(c) >= 0)) {
            throw new ValidationException(path + ": Hive would take this path for a glob or a URI; rename it");
        }
        check(table, options, Locations.of(files));
        if (options.mode == Mode.CREATE
                && (table.keys().isEmpty() || table.registered().containsKey(partition))) {
            table.requireEmpty(partition);
        }
        table.session()
                .run("LOAD DATA LOCAL INPATH " + Metastore.DIALECT.text(path)
                        + (options.mode.replaces() ? " OVERWRITE" : "") + " INTO TABLE " + table.sql()
                        + partition.sql());
    }

    private static void check(Metastore table, Options options, String location) throws IOException {
        FileFormat format;
        try {
            format = new TableFiles(table, options).format();
        } catch (OutOfReach reason) {
            throw new ValidationException(table.label() + ": the files cannot be checked, since " + reason.getMessage()
                    + "; write a flow with stagedAt(folder)");
        }
        FileSource source = new FileSource(location, format);
        if (format instanceof DelimitedFormat text) {
            RowType cells = table.stored().map(LoadData::spelt);
            Flow.read(new FileSource(location, new DelimitedFormat(text.delimiter(), text.escaped(), cells)), cells)
                    .count();
            Flow.read(source, table.stored()).count();
            return;
        }
        source.plan(ScanRequest.all(table.stored()));
        for (String path :
                Listing.of(new DataFile(location).storage(), location).paths()) {
            for (Field field : format.discover(new DataFile(path)).fields()) {
                Optional<String> wanted = table.stored().fields().stream()
                        .filter(column -> column.column().equalsIgnoreCase(field.column()))
                        .map(column -> Metastore.DIALECT.columnType(column.type()))
                        .findFirst();
                String found = Metastore.DIALECT.columnType(field.type());
                if (!wanted.equals(Optional.of(found))) {
                    throw new ValidationException(path + ": column " + Messages.quote(field.column()) + " is " + found
                            + ", but "
                            + wanted.map(type -> "it is " + type + " in ").orElse("the files have no place for it in ")
                            + table.label()
                            + "; read the file as a flow, and write that to the table");
                }
            }
        }
    }

    /** Returns a column as text that must be spelt as Hive reads it, which is stricter than CSV. */
    private static Field spelt(Field column) {
        Type type = column.type();
        String day = "\\d{4}-\\d\\d-\\d\\d";
        String pattern = type == Scalar.BOOLEAN
                ? "(?i)true|false"
                : type == Scalar.DATE
                        ? day
                        : type instanceof TimeType
                                ? day + "[ T]\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?"
                                : type.isInteger()
                                        ? "[+-]?\\d+"
                                        : type.isNumeric()
                                                ? "[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([eE][+-]?\\d+)?|-?Infinity|NaN"
                                                : null;
        Field text = column.withType(Scalar.TEXT);
        return pattern == null ? text : text.with(new Trait.Matches("|" + pattern));
    }
}
