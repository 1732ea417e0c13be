package dev.schemas.expr;

/** An enum constant, ordered as declared. */
public final class EnumExpr<E extends Enum<E>> extends OrderedExpr<E, EnumExpr<E>> {
    public EnumExpr(Node node) {
        super(node);
    }

    @Override
    EnumExpr<E> wrap(Node node) {
        return new EnumExpr<>(node);
    }
}
