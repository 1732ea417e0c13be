package dev.schemas.expr;

import org.jspecify.annotations.Nullable;

/** An enum constant, ordered as declared. */
public final class EnumExpr<E extends Enum<E>> extends OrderedExpr<E, EnumExpr<E>> {
    public EnumExpr(Node node) {
        super(node);
    }

    public EnumExpr(Node node, @Nullable Literals literals) {
        super(node, literals);
    }

    @Override
    EnumExpr<E> wrap(Node node) {
        return new EnumExpr<>(node, literals);
    }
}
