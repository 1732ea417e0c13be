package dev.schemas.internal.step;

import dev.schemas.error.ValidationException;
import dev.schemas.expr.Node;
import dev.schemas.expr.Op;
import dev.schemas.expr.Projection;
import dev.schemas.internal.aggregate.Aggregates;
import dev.schemas.internal.aggregate.Aggregator;
import dev.schemas.internal.function.Invocation;
import dev.schemas.internal.function.Resolver;
import dev.schemas.internal.plan.Aggregate;
import dev.schemas.internal.plan.Plan;
import dev.schemas.internal.term.Lookup;
import dev.schemas.internal.term.Output;
import dev.schemas.internal.term.Scope;
import dev.schemas.internal.term.Term;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds one aggregation: the aggregates are gathered while the result's expressions are resolved. */
public final class Groups {
    private final Plan input;
    private final Resolver rows;
    private final List<? extends Projection> keyExpressions;
    private final List<Output> keys;
    private final List<Aggregator> aggregators = new ArrayList<>();
    private final List<Field> stateRow;
    private final Map<Aggregator, Integer> stateColumns = new HashMap<>();

    public Groups(Plan input, List<? extends Projection> keyExpressions) {
        this(
                input,
                keyExpressions,
                keyExpressions.stream()
                        .map(key ->
                                Naming.output(key, Resolver.of(input.rowType()).resolve(key.node()), input.rowType()))
                        .toList());
    }

    Groups(Plan input, List<? extends Projection> keyExpressions, List<Output> keys) {
        Edits.requireDistinct(keys);
        this.input = input;
        this.rows = Resolver.of(input.rowType());
        this.keyExpressions = keyExpressions;
        this.keys = keys;
        this.stateRow = new ArrayList<>(Keys.stripped(Output.rowType(keys)).fields());
    }

    public static Plan distinct(Plan input) {
        return new Aggregate(
                "distinct", input, Output.terms(Output.identity(input.rowType())), List.of(), input.rowType());
    }

    public Plan aggregate(List<? extends Projection> columns) {
        if (columns.isEmpty() && keys.isEmpty()) {
            throw new ValidationException("name at least one aggregate");
        }
        return finish(
                "aggregate",
                columns.stream().map(column -> output(column, null)).toList());
    }

    /** Lists, for each group, its rows without the key fields. */
    public Plan nest(String name) {
        List<Term> keyTerms = Output.terms(keys);
        return nest(
                name,
                Output.identity(input.rowType()).stream()
                        .filter(field -> !keyTerms.contains(field.term()))
                        .toList());
    }

    Plan nest(String name, List<Output> members) {
        if (members.isEmpty()) {
            throw new ValidationException("every field is a key, so none is left for the list");
        }
        Term lists = Aggregates.collect(Shapes.struct(name, members).term(), this::states);
        return finish("nest", List.of(new Output(Field.required(name, lists.type()), lists)));
    }

    /** Resolves a column of the result, whose aggregates take only the rows for which {@code filter}, if any, is true. */
    Output output(Projection column, @Nullable Term filter) {
        return Naming.output(
                column, resolver(filter == null ? List.of() : List.of(filter)).resolve(column.node()), input.rowType());
    }

    Plan finish(String step, List<Output> results) {
        RowType states = new RowType(stateRow);
        List<Output> outputs = Stream.concat(Output.identity(states).stream().limit(keys.size()), results.stream())
                .toList();
        return Shapes.project(
                step, new Aggregate("groupBy", input, Output.terms(keys), List.copyOf(aggregators), states), outputs);
    }

    private Resolver resolver(List<Term> filters) {
        return new Resolver(Scope.of(input.rowType()), node -> {
            if (node instanceof Node.Call call && Aggregates.isAggregate(call)) {
                return new Invocation(call, rows).aggregate(filters, !keys.isEmpty(), this::states);
            }
            if (node instanceof Node.Call call && call.op() == Op.WHERE) {
                Term filter = rows.resolve(call.arguments().get(1));
                return resolver(Stream.concat(filters.stream(), Stream.of(filter))
                                .toList())
                        .resolve(call.arguments().get(0));
            }
            return key(node);
        });
    }

    private @Nullable Term key(Node node) {
        Term column = Lookup.isPath(node) ? rows.resolve(node) : null;
        for (int i = 0; i < keyExpressions.size(); i++) {
            if (keyExpressions.get(i).node().equals(node) || keys.get(i).term().equals(column)) {
                return new Term.Column(i, stateRow.get(i));
            }
        }
        if (column != null) {
            throw new ValidationException(
                    node
                            + " is not a key, so a group has many values of it; add it to groupBy, or use an aggregate such as max() or first()");
        }
        return null;
    }

    private Term states(Aggregator aggregator) {
        if (aggregator.order() == Aggregator.Order.NEEDED) {
            input.requireOrder("first() or last()");
        }
        // The sum and the mean of one value, for instance, share their states.
        int column = stateColumns.computeIfAbsent(aggregator, fresh -> {
            aggregators.add(fresh);
            stateRow.add(fresh.stateField(fresh.input().toString()));
            return stateRow.size() - 1;
        });
        return new Term.Column(column, stateRow.get(column));
    }
}
