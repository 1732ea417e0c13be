package dev.schemas.cli;

import dev.schemas.Flow;
import dev.schemas.Row;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = "Print the first rows.",
        footer = {"  schemas head orders.parquet", "  schemas head orders.csv -n 3 --to jsonl"})
final class Head extends Look {
    @Option(
            names = {"-n", "--rows"},
            paramLabel = "N",
            order = 1,
            description = "How many rows. The default is 10.")
    long count = 10;

    @Override
    Flow<Row> steps(Flow<Row> rows) {
        if (count < 0) {
            throw new UsageException("-n takes 0 or more, not " + count);
        }
        return rows.limit(count);
    }
}
