package dev.schemas.expr;

/** A nested record. A generated subclass adds the paths to its fields. */
public class StructExpr<R> extends ValueExpr<R, StructExpr<R>> {
    public StructExpr(Node node) {
        super(node);
    }

    @Override
    final StructExpr<R> wrap(Node node) {
        return new StructExpr<>(node);
    }
}
