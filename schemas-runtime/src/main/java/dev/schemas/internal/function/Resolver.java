package dev.schemas.internal.function;

import dev.schemas.error.ValidationException;
import dev.schemas.expr.Node;
import dev.schemas.expr.Op;
import dev.schemas.internal.term.Literals;
import dev.schemas.internal.term.Lookup;
import dev.schemas.internal.term.Scope;
import dev.schemas.internal.term.Term;
import dev.schemas.type.RowType;
import org.jspecify.annotations.Nullable;

/** Turns expressions as they were written into typed terms. Used on one thread. */
public final class Resolver {
    private static final int DEEPEST = 500;

    private final Scope scope;
    private final Interceptor interceptor;
    private int depth;

    /** Gives a step the first word on each node, which is how aggregates and window functions get their meaning. */
    @FunctionalInterface
    public interface Interceptor {
        /** Returns the node's term, or null to let it be resolved as usual. */
        @Nullable
        Term intercept(Node node);
    }

    public Resolver(Scope scope, Interceptor interceptor) {
        this.scope = scope;
        this.interceptor = interceptor;
    }

    /** Returns the resolver of expressions that look at one row at a time. */
    public static Resolver of(RowType row) {
        return new Resolver(Scope.of(row), node -> null);
    }

    public Scope scope() {
        return scope;
    }

    public Resolver in(Scope other) {
        return new Resolver(other, interceptor);
    }

    /**
     * Resolves and types an expression.
     *
     * @throws ValidationException if a name or a type is wrong
     */
    public Term resolve(Node node) {
        Term known = interceptor.intercept(node);
        // No other call is ever bound, and hashing one would walk all of it.
        if (known == null && (!(node instanceof Node.Call element) || element.op() == Op.EACH)) {
            known = scope.bound().get(node);
        }
        if (known != null) {
            return known;
        }
        if (Lookup.isPath(node)) {
            return scope.read(Lookup.path(scope.row(), node));
        }
        if (node instanceof Node.Literal literal) {
            return Literals.of(literal.value());
        }
        Node.Call call = (Node.Call) node;
        if (depth == DEEPEST) {
            throw new ValidationException(
                    "the expression is more than " + DEEPEST
                            + " operations deep; add a part of it as a field first, or sum many values with listOf(...).listSum()");
        }
        depth++;
        try {
            return Functions.rule(call).apply(new Invocation(call, this));
        } finally {
            depth--;
        }
    }
}
