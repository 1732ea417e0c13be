package dev.schemas.expr;

/** A byte array, ordered by unsigned bytes. */
public final class BinaryExpr extends OrderedExpr<byte[], BinaryExpr> {
    public BinaryExpr(Node node) {
        super(node);
    }

    @Override
    BinaryExpr wrap(Node node) {
        return new BinaryExpr(node);
    }
}
