package dev.schemas.internal.function;

import dev.schemas.expr.Node;
import dev.schemas.expr.Op;
import dev.schemas.internal.term.Coercion;
import dev.schemas.internal.term.Lookup;
import dev.schemas.internal.term.Scope;
import dev.schemas.internal.term.Term;
import dev.schemas.type.ListType;
import dev.schemas.type.Type;
import java.util.List;
import java.util.function.Predicate;

/** A call that is being typed: what a function's rule is given. */
public record Invocation(Node.Call call, Resolver resolver) {
    public Op op() {
        return call.op();
    }

    public int count() {
        return call.arguments().size();
    }

    public Term term(int index) {
        return resolver.resolve(call.arguments().get(index));
    }

    /** Resolves an argument whose type must pass a test; {@code wanted} describes such types. */
    public Term term(int index, Predicate<Type> test, String wanted) {
        return Coercion.require(term(index), test, op(), wanted);
    }

    public List<Term> terms() {
        return call.arguments().stream().map(resolver::resolve).toList();
    }

    /** Returns an argument that is a setting rather than a column. */
    public <V> V literal(int index, Class<V> javaClass) {
        return Coercion.literal(call.arguments().get(index), javaClass);
    }

    /** Resolves the second argument once for each element of the first, which must be a list. */
    public Term.Each eachElement() {
        Term list = term(0, type -> type instanceof ListType, "a list");
        Scope scope = resolver.scope();
        Node element = new Node.Call(Op.EACH, List.of(call.arguments().get(0)));
        Scope inside = scope.entering(Lookup.isPath(element) ? Lookup.path(scope.row(), element) : element, list);
        return new Term.Each(
                list,
                scope.depth(),
                resolver.in(inside).resolve(call.arguments().get(1)));
    }
}
