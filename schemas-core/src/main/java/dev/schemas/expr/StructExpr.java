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
    protected final <X extends ValueExpr<?, ?>> X member(X field) {
        return inside(field);
    }

    @Override
    final StructExpr<R> wrap(Node node) {
        return new StructExpr<>(node, literals);
    }

    /** Gives a field by name, also of a record that is computed. */
    public final Col get(String name) {
        return new Col(Node.call(Op.GET, this, name));
    }

    /** Tells whether a union holds this case. */
    public final BoolExpr isCase(Class<? extends R> type) {
        return new BoolExpr(Node.call(Op.IS_CASE, this, type.getSimpleName()));
    }

    /** Tells whether a union holds the case of this name. */
    public final BoolExpr isCase(String name) {
        return new BoolExpr(Node.call(Op.IS_CASE, this, name));
    }

    /** Gives the column name of the case that a union holds. */
    public final TextExpr caseName() {
        return new TextExpr(Node.call(Op.CASE_NAME, this));
    }
}
