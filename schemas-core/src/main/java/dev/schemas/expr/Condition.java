package dev.schemas.expr;

import java.io.Serializable;

/** An expression that may be true, false or null. */
public sealed interface Condition extends Serializable permits BoolExpr, Col {
    Node node();

    /** Is false if either side is, else null if either side is. The right side cannot fail a row that the left rules out. */
    default BoolExpr and(Condition other) {
        return new BoolExpr(Node.call(Op.AND, this, other));
    }

    /** Is true if either side is, else null if either side is. The right side cannot fail a row that the left accepts. */
    default BoolExpr or(Condition other) {
        return new BoolExpr(Node.call(Op.OR, this, other));
    }

    /** Is null where this is. */
    default BoolExpr not() {
        return new BoolExpr(Node.call(Op.NOT, this));
    }
}
