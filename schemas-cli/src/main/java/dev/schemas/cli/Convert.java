package dev.schemas.cli;

import dev.schemas.Flow;
import dev.schemas.Row;
import picocli.CommandLine.Command;

@Command(
        description = {"Copy rows from any source to any sink.", "Nothing is published unless the whole job succeeds."},
        footer = {
            "  schemas convert 'orders/*.csv.gz' orders.parquet --null NA",
            "  schemas convert orders.parquet - --to jsonl",
            "  schemas convert orders.csv jdbc:sqlite:shop.db --table orders --mode append"
        })
final class Convert extends Transfer {
    @Override
    Flow<Row> steps(Flow<Row> rows) {
        return rows;
    }
}
