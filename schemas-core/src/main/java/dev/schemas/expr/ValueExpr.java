package dev.schemas.expr;

import dev.schemas.error.ValidationException;

/**
 * An expression whose family javac knows.
 *
 * @param <V> the Java class of the values that it can be compared with and set to
 * @param <S> its own class
 */
public abstract class ValueExpr<V, S extends ValueExpr<V, S>> extends Expr {
    ValueExpr(Node node) {
        super(node);
    }

    abstract S wrap(Node node);

    public final BoolExpr eq(V value) {
        return test(Op.EQ, value);
    }

    public final BoolExpr eq(ValueExpr<V, ?> other) {
        return test(Op.EQ, other);
    }

    public final BoolExpr eq(Col other) {
        return test(Op.EQ, other);
    }

    public final BoolExpr ne(V value) {
        return test(Op.NE, value);
    }

    public final BoolExpr ne(ValueExpr<V, ?> other) {
        return test(Op.NE, other);
    }

    public final BoolExpr ne(Col other) {
        return test(Op.NE, other);
    }

    /** Makes a row in which this is null a bad row, so that the result is never null. */
    public final S required() {
        return wrap(call(Op.REQUIRED));
    }

    /** Gives the result the name and type of a field. */
    public final Named as(ValueExpr<V, ?> field) {
        return new Named(node(), field.node());
    }

    /** Returns this field as it is in a flow that was given an alias. */
    public final S from(String alias) {
        if (node() instanceof Node.FieldRef field) {
            return wrap(new Node.FieldRef(alias, field.path()));
        }
        throw new ValidationException(this + " is not a field; call from(alias) on each field in it");
    }
}
