package dev.schemas.expr;

import java.util.List;

/** A list. For a list of records, a generated subclass adds the paths to their fields. */
public class ListExpr<E> extends ValueExpr<List<E>, ListExpr<E>> {
    public ListExpr(Node node) {
        super(node);
    }

    @Override
    final ListExpr<E> wrap(Node node) {
        return new ListExpr<>(node);
    }
}
