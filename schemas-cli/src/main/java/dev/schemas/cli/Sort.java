package dev.schemas.cli;

import dev.schemas.Exprs;
import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.expr.Col;
import dev.schemas.expr.SortKey;
import dev.schemas.type.RowType;
import java.util.ArrayList;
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
final class Sort extends Transfer {
    private static final Pattern DIRECTION = Pattern.compile("(?is)(.*)[: ](?:asc|(desc))");

    @Option(
            names = "--by",
            paramLabel = "LIST",
            split = ",",
            hideParamSyntax = true,
            order = 1,
            description = "The columns, by name or by index from 0, each perhaps with :desc after it."
                    + " The default is the first column.")
    List<String> by = new ArrayList<>();

    @Override
    Flow<Row> steps(Flow<Row> rows) {
        SortKey[] keys = (by.isEmpty() ? rows.rowType().columns().stream().limit(1) : by.stream())
                .map(text -> key(text, rows.rowType()))
                .toArray(SortKey[]::new);
        return UsageException.blame(() -> rows.sortBy(keys));
    }

    private static SortKey key(String text, RowType rowType) {
        Matcher directed = DIRECTION.matcher(text.strip());
        if (rowType.columns().contains(text)) {
            return Exprs.col(text);
        }
        if (!directed.matches()) {
            return column(text.strip(), rowType);
        }
        Col column = column(directed.group(1), rowType);
        return directed.group(2) != null ? column.desc() : column;
    }

    private static Col column(String key, RowType rowType) {
        return Exprs.col(Keys.nameOf(key, rowType.columns()));
    }
}
