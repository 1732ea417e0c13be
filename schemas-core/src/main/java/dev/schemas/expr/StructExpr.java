package dev.schemas.expr;

import org.jspecify.annotations.Nullable;

/** A nested record. A generated subclass adds the paths to its fields. */
public class StructExpr<R> extends ValueExpr<R, StructExpr<R>> {
    public StructExpr(Node node) {
        super(node);
    }

    public StructExpr(Node node, @Nullable Literals literals) {
        super(node, literals);
    }

    /** Returns the path to a member of the record, for the generated subclass. */
    protected final Node.FieldRef field(String name) {
        return ((Node.FieldRef) node()).child(name);
    }

    @Override
    final StructExpr<R> wrap(Node node) {
        return new StructExpr<>(node, literals);
    }
}
