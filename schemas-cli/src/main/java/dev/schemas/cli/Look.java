package dev.schemas.cli;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.Row;
import dev.schemas.TablePrinter;
import dev.schemas.io.Sink;
import dev.schemas.io.Source;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that prints a few rows made from its input. */
@SuppressWarnings("NullAway.Init")
abstract class Look extends Subcommand {
    @Mixin
    Input input;

    @Mixin
    Types types;

    @Option(
            names = "--to",
            paramLabel = "FORMAT",
            order = 21,
            description = "Print csv, jsonl or another format in place of a table.")
    @Nullable
    String to;

    abstract Flow<Row> steps(Flow<Row> rows);

    @Override
    final List<Tunings.Section> sections() {
        return Tunings.ofReading();
    }

    @Override
    final int run(Console console) {
        Job job = job(console, to == null || !console.outIsTerminal());
        Choices choices = choices();
        Source source = input.alone(console, choices, types.table(console));
        Sink sink = to == null ? null : Output.standard(console, choices, to);
        Flow<Row> rows = steps(types.read(input, source, console));
        console.clearStatus();
        if (sink != null) {
            job.write(rows, sink).run();
            console.clearStatus();
        } else {
            TablePrinter printer = job.collect(rows).printer();
            console.print(
                    (console.outIsTerminal() ? printer.maxRows(Integer.MAX_VALUE) : printer.whole()).text() + "\n");
        }
        return Main.DONE;
    }
}
