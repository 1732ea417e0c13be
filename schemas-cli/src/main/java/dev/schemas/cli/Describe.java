package dev.schemas.cli;

import dev.schemas.Flow;
import dev.schemas.Row;
import picocli.CommandLine.Command;

@Command(
        description = "Print each column's type, counts, range, mean and standard deviation.",
        footer = "  schemas describe flights.csv.gz --null NA")
final class Describe extends Look {
    @Override
    Flow<Row> steps(Flow<Row> rows) {
        return rows.describe();
    }
}
