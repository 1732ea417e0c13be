package dev.schemas.cli;

import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.buckets.Buckets;
import dev.schemas.io.Source;
import dev.schemas.type.TableSchema;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where the fields come from, for the commands that can do without a schema. */
final class Types {
    @Option(
            names = "--schema",
            paramLabel = "FILE",
            order = 10,
            description = "Read by a schema document, such as that of infer --json.")
    @Nullable
    String schema;

    @Option(
            names = "--all-rows",
            order = 11,
            description = "Infer the types of CSV or JSON from every row, and not from the first 20,000.")
    boolean allRows;

    @Option(
            names = "--flatten",
            order = 12,
            description = "Make each field of a nested record a column, such as address.city.")
    boolean flatten;

    private @Nullable TableSchema document;

    /** Returns the table's name in the schema document, if there is one. */
    @Nullable
    String table(Console console) {
        if (schema != null && allRows) {
            throw new UsageException("give --schema or --all-rows, not both");
        }
        if (schema != null && document == null) {
            document = Documents.read(schema, console);
        }
        return document == null ? null : document.name();
    }

    /** Buckets are read by their manifest, and so without the column that their folders' names would add. */
    Flow<Row> read(Input input, Source source, Console console) {
        Flow<Row> rows = schema == null && input.isBuckets()
                ? Buckets.open(input.location).rows()
                : asStored(source, console);
        return flatten ? rows.flatten(".") : rows;
    }

    private Flow<Row> asStored(Source source, Console console) {
        table(console);
        if (document != null) {
            return Flow.read(source, document.rowType());
        }
        if (allRows) {
            console.status("Inferring types from every row");
        }
        return Flow.read(allRows ? Input.scanningAll(source) : source);
    }
}
