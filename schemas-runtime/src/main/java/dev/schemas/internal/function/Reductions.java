package dev.schemas.internal.function;

import dev.schemas.expr.Node;
import dev.schemas.expr.Op;
import dev.schemas.internal.aggregate.Accumulator;
import dev.schemas.internal.aggregate.Aggregates;
import dev.schemas.internal.term.Term;
import dev.schemas.vector.ListVector;
import java.util.List;
import java.util.stream.Stream;

/** Aggregates over the elements of a list. Each list is a group, so they are the aggregates of {@code groupBy}. */
final class Reductions {
    private static final Node ELEMENT = new Node.NameRef("[]");

    private Reductions() {}

    /** Resolves an expression of aggregates, inside which paths through the list mean one element. */
    static Term reduce(Invocation call) {
        Term list = call.list(0);
        Term result =
                resolver(call, list, List.of()).resolve(call.call().arguments().get(1));
        return list.nullable() ? Choices.when(List.of(Logic.isNull(list, false), result)) : result;
    }

    private static Resolver resolver(Invocation call, Term list, List<Term> filters) {
        Resolver inside = call.inside(list).resolver();
        return new Resolver(call.resolver().scope(), node -> {
            if (!(node instanceof Node.Call inner) || !holdsAggregate(inner)) {
                return call.resolver().resolve(node);
            }
            if (inner.op() == Op.WHERE) {
                Term filter = inside.resolve(inner.arguments().get(1));
                return resolver(
                                call,
                                list,
                                Stream.concat(filters.stream(), Stream.of(filter))
                                        .toList())
                        .resolve(inner.arguments().get(0));
            }
            return Aggregates.isAggregate(inner) ? aggregate(call, list, new Invocation(inner, inside), filters) : null;
        });
    }

    private static boolean holdsAggregate(Node node) {
        return node instanceof Node.Call call
                && (Aggregates.isAggregate(call) || call.arguments().stream().anyMatch(Reductions::holdsAggregate));
    }

    /** Applies one aggregate to the elements themselves. */
    static Term ofElements(Invocation call, Term list, Op aggregate) {
        Resolver inside = new Resolver(call.resolver().scope().entering(ELEMENT, list), node -> null);
        return aggregate(call, list, new Invocation(new Node.Call(aggregate, List.of(ELEMENT)), inside), List.of());
    }

    /** Finds the least or the greatest argument that is not null. */
    static Term extreme(Invocation call, Op aggregate) {
        List<Term> values = call.terms();
        Term result = ofElements(call, Composites.list(values), aggregate);
        return values.stream().allMatch(Term::nullable) ? result : new Term.Present(result);
    }

    private static Term aggregate(Invocation call, Term list, Invocation aggregate, List<Term> filters) {
        int depth = call.resolver().scope().depth();
        return aggregate.aggregate(
                filters,
                false,
                aggregator -> new Term.Apply(
                        "",
                        aggregator.stateType(),
                        true,
                        List.of(new Term.Each(list, depth, aggregator.input())),
                        false,
                        in -> {
                            ListVector lists = in.get(0).asLists();
                            Accumulator states = aggregator.accumulators().get();
                            states.grow(in.size());
                            states.add(Lists.owners(lists), lists.elements());
                            return states.states(0, in.size());
                        }));
    }
}
