package dev.schemas.expr;

import dev.schemas.type.Scalar;

/** A boolean, with the three-valued logic of SQL. */
public final class BoolExpr extends OrderedExpr<Boolean, BoolExpr> implements Condition, Input<Boolean> {
    public BoolExpr(Node node) {
        super(node);
    }

    @Override
    BoolExpr wrap(Node node) {
        return new BoolExpr(node);
    }

    @Override
    public Class<Boolean> valueClass() {
        return Boolean.class;
    }

    /** Gives 1 for true and 0 for false. */
    public IntegerExpr toLong() {
        return new IntegerExpr(call(Op.CAST, Scalar.INT64));
    }
}
