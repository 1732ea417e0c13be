package dev.schemas.internal.function;

import dev.schemas.expr.Node;
import dev.schemas.expr.Op;
import dev.schemas.internal.aggregate.Aggregates;
import dev.schemas.internal.aggregate.Aggregator;
import dev.schemas.internal.term.Coercion;
import dev.schemas.internal.term.Literals;
import dev.schemas.internal.term.Lookup;
import dev.schemas.internal.term.Scope;
import dev.schemas.internal.term.Term;
import dev.schemas.type.ListType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** A call that is being typed: what a function's rule is given. */
public record Invocation(Node.Call call, Resolver resolver) {
    private static final Set<Op> KEEP_ELEMENTS = EnumSet.of(Op.FILTER, Op.SORT_BY, Op.SLICE, Op.DISTINCT, Op.REVERSED);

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

    /**
     * Types this call, which is an aggregate, as {@link Aggregates#resolve} does.
     *
     * @param filters conditions that a row must meet to be taken
     */
    public Term aggregate(List<Term> filters, boolean grouped, Function<Aggregator, Term> states) {
        Term input = count() == 0 ? Literals.of(true) : term(0);
        for (Term filter : filters) {
            input = Choices.only(filter, input);
        }
        return Aggregates.resolve(call, input, grouped, states);
    }

    /** Resolves the second argument once for each element of the first, which must be a list. */
    public Term.Each eachElement() {
        Term list = list(0);
        return new Term.Each(list, resolver.scope().depth(), inside(list).term(1));
    }

    /** Returns this call as seen from an element of {@code list}, its first argument. */
    Invocation inside(Term list) {
        Node node = call.arguments().get(0);
        Scope scope = resolver.scope().entering(elementOf(node), list);
        Term element = new Term.Element(list, resolver.scope().depth());
        // The elements of a list that was filtered or sorted still go by the paths through the original.
        while (node instanceof Node.Call inner && KEEP_ELEMENTS.contains(inner.op())) {
            node = inner.arguments().get(0);
            scope = scope.with(elementOf(node), element);
        }
        return new Invocation(call, resolver.in(scope));
    }

    private Object elementOf(Node list) {
        Node element = new Node.Call(Op.EACH, List.of(list));
        return Lookup.isPath(element) ? Lookup.path(resolver.scope().row(), element) : element;
    }

    Term text(int index) {
        return term(index, Type::isTextual, "text");
    }

    Term number(int index) {
        return Coercion.require(nullAs(Scalar.INT32, index), Type::isNumeric, op(), "a number");
    }

    Term integer(int index) {
        return Coercion.require(nullAs(Scalar.INT32, index), Type::isInteger, op(), "an integer");
    }

    Term list(int index) {
        return term(index, ListType.class::isInstance, "a list");
    }

    private Term nullAs(Type type, int index) {
        return Literals.adapt(term(index), type);
    }
}
