package dev.schemas.cli;

import dev.schemas.ddl.Change;
import dev.schemas.ddl.Dialect;
import dev.schemas.ddl.Dialects;
import dev.schemas.ddl.SchemaDiff;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Print the changes between two schemas, or the ALTER statements for them.",
            "With statements, the changes that break or drop stored data go to standard error."
        },
        footer = {
            "  schemas diff old.json new.json --check",
            "  schemas diff old.json new.json --dialect postgresql > migrate.sql"
        })
@SuppressWarnings("NullAway.Init")
final class Diff extends Subcommand {
    @Parameters(index = "0", paramLabel = "OLD", description = "The earlier schema document.")
    String before;

    @Parameters(index = "1", paramLabel = "NEW", description = "The later one. Either may be - for standard input.")
    String after;

    @Option(
            names = "--dialect",
            paramLabel = "D",
            order = 1,
            description = "Print statements for " + Ddl.DIALECTS + ".")
    @Nullable
    String dialect;

    @Option(
            names = "--table",
            paramLabel = "NAME",
            order = 2,
            description = "The table's name, in place of those in both documents.")
    @Nullable
    String table;

    @Option(names = "--check", order = 3, description = "Exit with status 1 if a change breaks stored data.")
    boolean check;

    @Override
    int run(Console console) {
        String name = dialect;
        Dialect chosen = name == null ? null : UsageException.blame(() -> Dialects.named(name));
        SchemaDiff diff = SchemaDiff.between(
                Documents.renamed(Documents.read(before, console), table),
                Documents.renamed(Documents.read(after, console), table));
        if (chosen == null) {
            console.print(diff.isEmpty() ? "" : diff + "\n");
        } else {
            String script = Dialect.script(chosen.alter(diff));
            for (Change change : diff.changes()) {
                if (change.breaking() || change.kind() == Change.Kind.REMOVED) {
                    console.tell("schemas: " + (change.breaking() ? "breaking: " : "drops data: ") + change);
                }
            }
            chosen.migrationProblems(diff).forEach(problem -> console.tell("schemas: " + problem));
            console.print(script);
        }
        return check && !diff.breaking().isEmpty() ? Main.FAILED : Main.DONE;
    }
}
