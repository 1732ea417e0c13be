package dev.schemas.cli;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.Report;
import dev.schemas.Row;
import dev.schemas.error.Messages;
import dev.schemas.io.Sink;
import dev.schemas.io.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that reads one location and writes another. */
@SuppressWarnings("NullAway.Init")
abstract class Transfer extends Subcommand {
    private static final Pattern BUDGET = Pattern.compile("(\\d{1,18})|(100|\\d\\d?(?:\\.\\d+)?)%");

    @Mixin
    Input input;

    @Mixin
    Output output;

    @Mixin
    Types types;

    /** Picocli lets no mixin start with a second parameter. */
    @Parameters(
            index = "1",
            paramLabel = "OUT",
            description = "A file, a folder (ending in /), a jdbc: URL, or - for standard output.")
    void target(String location) {
        output.location = location;
    }

    @Option(
            names = "--rejects",
            paramLabel = "FILE",
            order = 40,
            description =
                    "Set bad rows aside in this file, such as rejects.jsonl, and go on. Without it, the first one fails the job.")
    @Nullable
    String rejects;

    @Option(
            names = "--reject-budget",
            paramLabel = "N",
            order = 41,
            description =
                    "How many rows may be set aside: a count, or a share such as 5%%. The default is 1%%, and at least 10.")
    @Nullable
    String budget;

    abstract Flow<Row> steps(Flow<Row> rows);

    @Override
    final List<Tunings.Section> sections() {
        return Tunings.ofReadingAndWriting();
    }

    @Override
    final int run(Console console) {
        Job job = withRejects(job(console, !(output.isStandard() && console.outIsTerminal())));
        Choices choices = choices();
        String table = types.table(console);
        Source source = input.source(console, choices, table);
        Sink sink = output.sink(console, choices, input, table);
        choices.requireAllTaken(source.name() + " or " + sink.name());
        Flow<Row> rows = steps(types.read(source, console));
        console.clearStatus();
        Report report = job.write(rows, sink).run();
        console.clearStatus();
        if (verbose) {
            console.tell(report.toString());
        } else {
            notes(report).forEach(console::tell);
            if (console.errIsTerminal() && !output.isStandard()) {
                console.tell("Wrote " + ProgressBar.rows(report.rowsWritten()) + " to " + sink.name());
            }
        }
        if (report.rowsRejected() > 0) {
            console.tell("schemas: rejected " + ProgressBar.rows(report.rowsRejected()) + "; see " + rejects);
        }
        return Main.DONE;
    }

    /** Says which columns and fields a schema and its source do not share. */
    static List<String> notes(Report report) {
        List<String> notes = new ArrayList<>();
        for (Report.SourceSummary source : report.sources()) {
            if (!source.ignoredColumns().isEmpty()) {
                notes.add("schemas: " + source.name() + ": ignored, since the schema has no field for them: "
                        + quoted(source.ignoredColumns()));
            }
            if (!source.absentFields().isEmpty()) {
                notes.add("schemas: " + source.name() + ": absent, and filled with null or a default: "
                        + quoted(source.absentFields()));
            }
        }
        return notes;
    }

    private static String quoted(List<String> names) {
        return Messages.list(names.stream().map(Messages::quote).toList());
    }

    private Job withRejects(Job job) {
        if (rejects == null) {
            if (budget != null) {
                throw new UsageException("--reject-budget needs --rejects, so that no row is lost");
            }
            return job;
        }
        Job rejecting = job.rejects(RejectTarget.sink(rejects, input.location, output.location, types.schema));
        if (budget == null) {
            return rejecting;
        }
        Matcher amount = BUDGET.matcher(budget);
        if (!amount.matches()) {
            throw new UsageException(
                    "--reject-budget takes a count or a share such as 5%, not " + Messages.quote(budget));
        }
        return amount.group(1) != null
                ? rejecting.rejectBudget(Long.parseLong(amount.group(1)))
                : rejecting.rejectRatio(Double.parseDouble(amount.group(2)) / 100);
    }
}
