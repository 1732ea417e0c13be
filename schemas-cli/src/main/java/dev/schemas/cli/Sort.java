package dev.schemas.cli;

import dev.schemas.Exprs;
import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.expr.Col;
import dev.schemas.expr.SortKey;
import dev.schemas.type.RowType;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Copy rows in the order of some columns.",
            "The sort is stable, text goes by code point, and nulls come last."
        },
        footer = "  schemas sort orders.csv sorted.parquet --by country,price:desc")
@SuppressWarnings("NullAway.Init")
final class Sort extends Transfer {
    private static final Pattern DIRECTION = Pattern.compile("(?is)(.*)[: ](?:asc|(desc))");

    @Option(
            names = "--by",
            required = true,
            paramLabel = "LIST",
            split = ",",
            hideParamSyntax = true,
            order = 1,
            description = "The columns, each perhaps with :desc after it.")
    List<String> by;

    @Override
    Flow<Row> steps(Flow<Row> rows) {
        SortKey[] keys = by.stream().map(text -> key(text, rows.rowType())).toArray(SortKey[]::new);
        return UsageException.blame(() -> rows.sortBy(keys));
    }

    private static SortKey key(String text, RowType rowType) {
        Matcher directed = DIRECTION.matcher(text.strip());
        if (rowType.columns().contains(text)) {
            return Exprs.col(text);
        }
        if (!directed.matches()) {
            return Exprs.col(text.strip());
        }
        Col column = Exprs.col(directed.group(1));
        return directed.group(2) != null ? column.desc() : column;
    }
}
