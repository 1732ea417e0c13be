package dev.schemas.expr;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A field whose Java type is stored as another one. Two values are equal if what is stored for them is.
 *
 * @param <B> the expression class of the stored type
 */
public final class ConvertedExpr<V, B extends Expr> extends ValueExpr<V, ConvertedExpr<V, B>> {
    private final Family<B> family;

    /** Makes expressions of the stored type. */
    @FunctionalInterface
    public interface Family<B> extends Serializable {
        B of(Node node);
    }

    public ConvertedExpr(Node node, @Nullable Literals literals, Family<B> family) {
        super(node, literals);
        this.family = family;
    }

    /** Returns the same field as its stored type, with the operations of that type. */
    public B stored() {
        return family.of(node());
    }

    @Override
    ConvertedExpr<V, B> wrap(Node node) {
        return new ConvertedExpr<>(node, literals, family);
    }
}
