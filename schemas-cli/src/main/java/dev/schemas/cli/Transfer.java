package dev.schemas.cli;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.Row;
import dev.schemas.io.Sink;
import dev.schemas.io.Source;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that reads one location and writes another. */
@SuppressWarnings("NullAway.Init")
abstract class Transfer extends Writing {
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
            description = "A file, a folder (ending in /), a jdbc: or mongodb:// URL, or - for standard output.")
    void target(String location) {
        output.location = location;
    }

    @Option(
            names = "--key",
            paramLabel = "LIST",
            split = ",",
            hideParamSyntax = true,
            order = 34,
            description = "The columns by which upsert finds a row, if not the primary key.")
    void upsertKey(String[] columns) {
        output.key = columns;
    }

    abstract Flow<Row> steps(Flow<Row> rows);

    @Override
    final int run(Console console) {
        Job job = withRejects(
                job(console, !(output.isStandard() && console.outIsTerminal())),
                input.location,
                output.location,
                types.schema);
        Choices choices = choices();
        String table = types.table(console);
        Source source = input.source(console, choices, table);
        Sink sink = output.sink(console, choices, input, table);
        choices.requireAllTaken(source.name() + " or " + sink.name());
        Flow<Row> rows = steps(types.read(input, source, console));
        return write(console, job, rows, sink, output.isStandard());
    }
}
