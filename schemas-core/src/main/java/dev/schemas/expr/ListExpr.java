package dev.schemas.expr;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A list. For a list of records, a generated subclass adds the paths to their fields. */
public non-sealed class ListExpr<E> extends ValueExpr<List<E>, ListExpr<E>> implements ListFunctions<E> {
    public ListExpr(Node node) {
        super(node);
    }

    public ListExpr(Node node, @Nullable Literals literals) {
        super(node, literals);
    }

    /** Returns the path to a member of the records, for the generated subclass. */
    protected final <X extends ValueExpr<?, ?>> X member(X field) {
        return inside(field);
    }

    @Override
    final ListExpr<E> wrap(Node node) {
        return new ListExpr<>(node, literals);
    }

    /** Stands for one element, in {@code set} and inside {@code any}, {@code all} and {@code transform}. */
    public final Col each() {
        return new Col(call(Op.EACH));
    }

    /** Tells whether a condition is true of some element. Paths through this list mean that element. */
    public final BoolExpr any(Condition condition) {
        return test(Op.ANY, condition);
    }

    /** Tells whether a condition is true of every element. Paths through this list mean that element. */
    public final BoolExpr all(Condition condition) {
        return test(Op.ALL, condition);
    }

    /** Lists the value of an expression for each element. Paths through this list mean that element. */
    public final ListExpr<Object> transform(Expr value) {
        return new ListExpr<>(call(Op.TRANSFORM, value));
    }

    public final BoolExpr contains(E value) {
        return contains(new Col(memberOperand(value)));
    }

    /** Gives the first position of a value, or -1. */
    public final IntegerExpr indexOf(E value) {
        return indexOf(new Col(memberOperand(value)));
    }
}
