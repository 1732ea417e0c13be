package dev.schemas.cli;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.Report;
import dev.schemas.Row;
import dev.schemas.error.Messages;
import dev.schemas.io.Sink;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that writes rows, and may set bad ones aside. */
abstract class Writing extends Subcommand {
    private static final Pattern BUDGET = Pattern.compile("(\\d{1,18})|(100|\\d\\d?(?:\\.\\d+)?)%");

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

    @Override
    final List<Tunings.Section> sections() {
        return Tunings.ofReadingAndWriting();
    }

    /** Runs the job, and tells what the user should know of it. */
    final int write(Console console, Job job, Flow<Row> rows, Sink sink, boolean toStandardOutput) {
        console.clearStatus();
        Report report = job.write(rows, sink).run();
        console.clearStatus();
        if (verbose) {
            console.tell(report.toString());
        } else {
            notes(report).forEach(console::tell);
            if (console.errIsTerminal() && !toStandardOutput) {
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

    /** Adds the reject options to a job that uses these locations. */
    final Job withRejects(Job job, @Nullable String... locations) {
        if (rejects == null) {
            if (budget != null) {
                throw new UsageException("--reject-budget needs --rejects, so that no row is lost");
            }
            return job;
        }
        Job rejecting = job.rejects(RejectTarget.sink(rejects, locations));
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
