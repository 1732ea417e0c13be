package dev.schemas.ddl;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A table's name as a database stores it.
 *
 * @param parts the schema or database, if one is named, and then the table
 */
public record TableName(List<String> parts) {
    private static final String PART = "\"(?:[^\"]|\"\")++\"(?=\\.|\\z)|[^.]++";
    private static final Pattern PARTS = Pattern.compile(PART);
    private static final Pattern QUALIFIED = Pattern.compile("(?:" + PART + ")(?:\\.(?:" + PART + ")){0,2}");

    public TableName {
        parts = List.copyOf(parts);
    }

    /** Splits {@code sales.orders} at its dots. A part in double quotes keeps its dots, and is not folded. */
    public static TableName parse(String text, UnaryOperator<String> fold) {
        if (!QUALIFIED.matcher(text).matches()) {
            return new TableName(List.of(text));
        }
        return new TableName(PARTS.matcher(text)
                .results()
                .map(found -> found.group())
                .map(part -> part.length() > 2 && part.startsWith("\"") && part.endsWith("\"")
                        ? part.substring(1, part.length() - 1).replace("\"\"", "\"")
                        : fold.apply(part))
                .toList());
    }

    /** Returns the last part. */
    public String table() {
        return parts.get(parts.size() - 1);
    }

    /** Returns the name of another table in the same schema. */
    public TableName sibling(String table) {
        List<String> sibling = new ArrayList<>(parts);
        sibling.set(parts.size() - 1, table);
        return new TableName(sibling);
    }

    /** Joins the parts with dots, each quoted by {@code quote}. */
    public String render(UnaryOperator<String> quote) {
        return parts.stream().map(quote).collect(Collectors.joining("."));
    }
}
