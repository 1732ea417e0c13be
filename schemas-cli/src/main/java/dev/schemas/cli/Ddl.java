package dev.schemas.cli;

import dev.schemas.ddl.Dialect;
import dev.schemas.ddl.Dialects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Print the CREATE statements for a schema.",
        footer = {
            "  schemas ddl order.json --dialect postgresql",
            "  schemas infer orders.csv --json | schemas ddl - --dialect hive"
        })
@SuppressWarnings("NullAway.Init")
final class Ddl extends Subcommand {
    static final String DIALECTS = "postgresql, mysql, sqlite, h2, duckdb, hive or vertica";

    @Parameters(paramLabel = "SCHEMA", description = "A schema document, or - for standard input.")
    String schema;

    @Option(names = "--dialect", required = true, paramLabel = "D", order = 1, description = "One of " + DIALECTS + ".")
    String dialect;

    @Option(
            names = "--table",
            paramLabel = "NAME",
            order = 2,
            description = "The table's name, in place of that in the document.")
    @Nullable
    String table;

    @Override
    int run(Console console) {
        Dialect chosen = UsageException.blame(() -> Dialects.named(dialect));
        console.print(chosen.script(Documents.renamed(Documents.read(schema, console), table)));
        return Main.DONE;
    }
}
