package dev.schemas.expr;

import java.io.Serializable;

/** A column of a step's result: a field as it is, or an expression that {@code as} has named. */
public sealed interface Projection extends Serializable permits Expr, Named {
    Node node();
}
