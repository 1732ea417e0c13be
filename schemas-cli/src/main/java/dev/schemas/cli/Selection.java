package dev.schemas.cli;

import dev.schemas.Exprs;
import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.error.Messages;
import dev.schemas.expr.Projection;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the value of {@code --select}, such as {@code name as country, 1.currency}. */
final class Selection {
    private static final Pattern RENAMED = Pattern.compile("(?is)(.*\\S)\\s+as\\s+(.+)");
    private static final Pattern OF_INPUT = Pattern.compile("(?s)(\\d{1,9})\\.(.+)");

    /** The name in the result for each way to spell a column. */
    private final Map<String, String> spellings = new HashMap<>();

    private final List<String> joined;

    /** Takes the columns of each input, and the names that they have in the result. */
    Selection(List<List<String>> stored, List<List<String>> inResult) {
        joined = inResult.stream().flatMap(List::stream).toList();
        joined.forEach(name -> spellings.put(name, name));
        for (int input = 0; input < stored.size(); input++) {
            for (int column = 0; column < stored.get(input).size(); column++) {
                spellings.putIfAbsent(
                        input + "." + stored.get(input).get(column),
                        inResult.get(input).get(column));
            }
        }
    }

    Flow<Row> apply(String list, Flow<Row> rows) {
        Projection[] columns = Arrays.stream(list.split(",", -1))
                .map(item -> projection(item.strip()))
                .toArray(Projection[]::new);
        return UsageException.blame(() -> rows.select(columns));
    }

    private Projection projection(String item) {
        Matcher renamed = RENAMED.matcher(item);
        return !spellings.containsKey(item) && renamed.matches()
                ? Exprs.col(find(renamed.group(1))).as(renamed.group(2))
                : Exprs.col(find(item));
    }

    private String find(String spelling) {
        String name = spellings.get(spelling);
        if (name == null) {
            Matcher ofInput = OF_INPUT.matcher(spelling);
            throw new UsageException("--select: "
                    + (ofInput.matches()
                            ? "input " + ofInput.group(1) + ", counted from 0, has no column "
                                    + Messages.quote(ofInput.group(2)) + "."
                            : "no column " + Messages.quote(spelling) + Messages.suggestion(spelling, joined))
                    + " The join's columns: " + Messages.list(joined));
        }
        return name;
    }
}
