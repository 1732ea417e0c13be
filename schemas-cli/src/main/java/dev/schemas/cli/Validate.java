package dev.schemas.cli;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.Report;
import dev.schemas.error.DataException;
import dev.schemas.io.Sink;
import dev.schemas.io.Source;
import dev.schemas.type.TableSchema;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Check every row against a schema, and list the bad ones.",
            "The exit status is 1 if there is one."
        },
        footer = {
            "  schemas validate orders.csv --schema order.json",
            "  schemas validate orders.csv --schema order.json --rejects bad.csv"
        })
@SuppressWarnings("NullAway.Init")
final class Validate extends Subcommand {
    @Mixin
    Input input;

    @Option(
            names = "--schema",
            required = true,
            paramLabel = "FILE",
            order = 1,
            description = "A schema document, such as that of infer --json.")
    String schema;

    @Option(
            names = "--max-errors",
            paramLabel = "N",
            order = 2,
            description = "How many bad rows to list; all are counted. The default is 100.")
    long listed = 100;

    @Option(names = "--rejects", paramLabel = "FILE", order = 3, description = "Write every bad row to this file too.")
    @Nullable
    String rejects;

    @Override
    List<Tunings.Section> sections() {
        return Tunings.ofReading();
    }

    @Override
    int run(Console console) {
        if (listed < 0) {
            throw new UsageException("--max-errors takes 0 or more, not " + listed);
        }
        Job job = job(console, true);
        Sink file = rejects == null ? new Nowhere() : RejectTarget.sink(rejects, input.location, schema);
        TableSchema table = Documents.read(schema, console);
        Source source = input.alone(console, choices(), table.name());
        Remedies remedies = new Remedies(spec);
        BadRows bad = new BadRows(file, listed, message -> console.tell(remedies.translate(message)));
        long rows;
        try {
            Report report = job.rejects(bad)
                    .rejectRatio(1)
                    .write(Flow.read(source, table.rowType()), new Nowhere())
                    .run();
            (verbose ? List.of(report.toString()) : Writing.notes(report)).forEach(console::tell);
            rows = report.rowsRead();
        } catch (DataException e) {
            // No budget lets a job reject all that it reads.
            if (!String.valueOf(e.getMessage()).startsWith(source.name() + ": every row was rejected")) {
                throw e;
            }
            rows = bad.count();
        }
        if (bad.count() == 0) {
            console.print(console.readable(source.name()) + ": " + ProgressBar.rows(rows) + ", all valid\n");
            return Main.DONE;
        }
        if (bad.count() > listed) {
            console.tell(String.format(Locale.ROOT, "... and %,d more; ", bad.count() - listed)
                    + (rejects != null
                            ? "all are in " + rejects
                            : "raise --max-errors, or write them all with --rejects"));
        }
        console.tell(String.format(
                Locale.ROOT,
                "schemas: %s: %s, %,d bad (%s)",
                source.name(),
                ProgressBar.rows(rows),
                bad.count(),
                bad.byColumn()));
        return Main.FAILED;
    }
}
