package dev.schemas.expr;

import java.io.Serializable;

/** What rows are sorted by: an expression, which sorts ascending, or one with {@code asc()} or {@code desc()}. */
public sealed interface SortKey extends Serializable permits Expr, Ordering {
    Node node();
}
