package dev.schemas.cli;

import dev.schemas.Job;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What all commands share. Picocli fills their fields. */
@Command(
        sortOptions = false,
        abbreviateSynopsis = true,
        parameterListHeading = "%n",
        optionListHeading = "%nOptions:%n",
        footerHeading = "%nExamples:%n")
@SuppressWarnings("NullAway.Init")
abstract class Subcommand {
    @Spec
    CommandSpec spec;

    @Option(
            names = "--memory",
            paramLabel = "SIZE",
            order = 90,
            converter = Converters.Size.class,
            description =
                    "What sorts, joins and writers may hold, such as 512m or 4g. The default is half of the Java heap.")
    @Nullable
    Long memory;

    @Option(
            names = "--threads",
            paramLabel = "N",
            order = 91,
            description = "How many threads to use. The default is one for each core.")
    @Nullable
    Integer threads;

    @Option(
            names = {"-v", "--verbose"},
            order = 92,
            description = "Print the job's report, and a stack trace with an error.")
    boolean verbose;

    @Option(
            names = {"-h", "--help"},
            order = 93,
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    /** Does the work and returns the exit status. */
    abstract int run(Console console);

    /** Returns the sections of the options that go to sources and sinks. */
    List<Tunings.Section> sections() {
        return List.of();
    }

    final CommandLine commandLine() {
        CommandLine line = new CommandLine(this);
        sections().forEach(section -> section.addTo(line.getCommandSpec()));
        return line;
    }

    final Choices choices() {
        return new Choices(sections(), spec.commandLine().getParseResult());
    }

    /** Returns a job under the options, which draws a progress bar if {@code watched}. */
    final Job job(Console console, boolean watched) {
        Job job = Job.create();
        Long bytes = memory;
        Integer count = threads;
        if (bytes != null) {
            long heap = Runtime.getRuntime().maxMemory();
            if (bytes > heap) {
                throw new UsageException("--memory is more than the Java heap of " + (heap >> 20)
                        + " MiB; raise that too, as in JAVA_OPTS=-Xmx" + (bytes >> 19) + "m");
            }
            job = job.memory(bytes);
        }
        if (count != null) {
            if (count < 1) {
                throw new UsageException("--threads takes 1 or more, not " + count);
            }
            job = job.threads(count);
        }
        return watched && console.errIsTerminal()
                ? job.onProgress(progress -> console.status(ProgressBar.of(progress)))
                : job;
    }
}
