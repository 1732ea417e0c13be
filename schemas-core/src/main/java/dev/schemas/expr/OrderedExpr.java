package dev.schemas.expr;

import org.jspecify.annotations.Nullable;

/** An expression whose values have an order. */
public abstract class OrderedExpr<V, S extends OrderedExpr<V, S>> extends ValueExpr<V, S> {
    OrderedExpr(Node node) {
        super(node);
    }

    OrderedExpr(Node node, @Nullable Literals literals) {
        super(node, literals);
    }

    public final BoolExpr lt(V value) {
        return test(Op.LT, value);
    }

    public final BoolExpr lt(ValueExpr<V, ?> other) {
        return test(Op.LT, other);
    }

    public final BoolExpr lt(Col other) {
        return test(Op.LT, other);
    }

    public final BoolExpr le(V value) {
        return test(Op.LE, value);
    }

    public final BoolExpr le(ValueExpr<V, ?> other) {
        return test(Op.LE, other);
    }

    public final BoolExpr le(Col other) {
        return test(Op.LE, other);
    }

    public final BoolExpr gt(V value) {
        return test(Op.GT, value);
    }

    public final BoolExpr gt(ValueExpr<V, ?> other) {
        return test(Op.GT, other);
    }

    public final BoolExpr gt(Col other) {
        return test(Op.GT, other);
    }

    public final BoolExpr ge(V value) {
        return test(Op.GE, value);
    }

    public final BoolExpr ge(ValueExpr<V, ?> other) {
        return test(Op.GE, other);
    }

    public final BoolExpr ge(Col other) {
        return test(Op.GE, other);
    }

    /** Finds the least value of a group. */
    public final S min() {
        return wrap(call(Op.MIN));
    }

    /** Finds the greatest value of a group. */
    public final S max() {
        return wrap(call(Op.MAX));
    }

    /** Tells whether the value is from one to the other, both included. */
    public final BoolExpr between(V low, V high) {
        return new BoolExpr(call(Op.BETWEEN, low, high));
    }

    public final BoolExpr between(Expr low, Expr high) {
        return new BoolExpr(call(Op.BETWEEN, low, high));
    }

    /** Gives the nearer bound for a value outside them. Null stays null. */
    public final S clamp(V low, V high) {
        Node bounded = Node.call(Op.WHEN, lt(low), new Col(operand(low)), gt(high), new Col(operand(high)), this);
        return wrap(bounded);
    }
}
