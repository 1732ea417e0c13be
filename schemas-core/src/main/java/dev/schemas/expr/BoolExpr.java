package dev.schemas.expr;

/** A boolean, with the three-valued logic of SQL. */
public final class BoolExpr extends OrderedExpr<Boolean, BoolExpr> implements Condition {
    public BoolExpr(Node node) {
        super(node);
    }

    @Override
    BoolExpr wrap(Node node) {
        return new BoolExpr(node);
    }
}
