package dev.schemas.cli;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.Row;
import dev.schemas.buckets.BucketSink;
import dev.schemas.buckets.Buckets;
import dev.schemas.file.Locations;
import dev.schemas.io.Source;
import dev.schemas.parquet.Parquet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Spread rows over buckets by a hash of their key.",
            "The buckets are a folder of Parquet files, which join reads one bucket at a time."
        },
        footer = "  schemas partition orders.csv buckets/orders 64 --key customer_id")
@SuppressWarnings("NullAway.Init")
final class Partition extends Writing {
    private enum Mode {
        CREATE,
        REPLACE
    }

    @Mixin
    Input input;

    @Mixin
    Types types;

    @Parameters(index = "1", paramLabel = "DIR", description = "The folder to write.")
    String folder;

    @Parameters(index = "2", paramLabel = "N", description = "The number of buckets, from 1 to 1024.")
    int count;

    @Option(
            names = "--key",
            paramLabel = "LIST",
            order = 1,
            description = "The key's columns, by name or by index from 0. The default is the first column.")
    @Nullable
    String key;

    @Option(
            names = "--mode",
            paramLabel = "M",
            order = 33,
            description = "With replace, a folder that holds rows is written anew. Without it, that is an error.")
    String mode = "create";

    @Override
    int run(Console console) {
        if (Databases.isUrl(folder) || folder.equals(Locations.STANDARD)) {
            throw new UsageException("partition writes to a folder; name one");
        }
        boolean replacing = Converters.constant("--mode", Mode.class, mode) == Mode.REPLACE;
        BucketSink sink = UsageException.blame(() -> Buckets.sink(folder, count));
        Job job = withRejects(job(console, true), input.location, folder, types.schema);
        Choices choices = choices();
        input.checkTable();
        Source source = input.source(console, choices, types.table(console));
        sink = sink.like((Parquet) choices.tuneOutput(Parquet.file(folder)));
        choices.requireAllTaken(source.name() + " or " + folder);
        Flow<Row> rows = types.read(input, source, console);
        if (key != null) {
            sink = sink.by(Keys.columns(key, rows.rowType(), source.name()));
        }
        return write(console, job, rows, replacing ? sink.replace() : sink, false);
    }
}
