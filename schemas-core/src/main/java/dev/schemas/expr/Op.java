package dev.schemas.expr;

import java.util.Locale;
import java.util.regex.Pattern;

/** The operations that a {@link Node.Call} can name. Each prints as the method that makes it. */
public enum Op {
    EQ,
    NE,
    LT,
    LE,
    GT,
    GE,
    IS_NULL,
    IS_NOT_NULL,
    REQUIRED,
    AND,
    OR,
    NOT,
    PLUS,
    MINUS,
    TIMES,
    DIVIDED_BY,
    ROUND,
    TO_DOUBLE,
    TO_DECIMAL,
    CAST,
    COALESCE,
    WHEN,
    EACH,
    ANY,
    ALL,
    TRANSFORM,
    COUNT,
    SUM,
    MEAN,
    MIN,
    MAX,
    COUNT_DISTINCT,
    MEDIAN,
    QUANTILE,
    VARIANCE,
    STANDARD_DEVIATION,
    FIRST,
    LAST,
    COLLECT,
    AGGREGATE,
    WHERE,
    OVER,
    ROW_NUMBER,
    RANK,
    DENSE_RANK,
    LAG,
    LEAD,
    FILL_FORWARD,
    FILL_BACKWARD;

    @Override
    public String toString() {
        return Pattern.compile("_(.)")
                .matcher(name().toLowerCase(Locale.ROOT))
                .replaceAll(word -> word.group(1).toUpperCase(Locale.ROOT));
    }
}
