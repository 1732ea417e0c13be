package dev.schemas;

import dev.schemas.error.ValidationException;
import dev.schemas.expr.Expr;
import dev.schemas.expr.Node;
import dev.schemas.expr.Projection;
import dev.schemas.internal.step.Groups;
import dev.schemas.internal.step.Orders;
import dev.schemas.internal.step.Pivots;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;

/** A flow's rows in groups, which wait for what to make of each. Null keys form a group. */
public final class Grouping<T> {
    private final Flow<T> flow;
    private final List<Projection> keys;

    Grouping(Flow<T> flow, List<Projection> keys) {
        this.flow = flow;
        this.keys = keys;
        Flow.validated("groupBy", () -> new Groups(flow.plan(), keys));
    }

    /** Gives one row for each group: its keys, and then these expressions of aggregates and keys. */
    public Flow<Row> aggregate(Projection... aggregates) {
        return flow.rows("aggregate", plan -> new Groups(plan, keys).aggregate(List.of(aggregates)));
    }

    /** Gives one row for each group: its keys, and the list of its rows without them. */
    public Flow<Row> nest(String name) {
        return flow.rows("nest", plan -> new Groups(plan, keys).nest(name));
    }

    /** Keeps the first rows of each group, in the flow's order. */
    public Flow<T> head(long rows) {
        return flow.same("head", plan -> Orders.endsOfGroups(plan, nodes(), rows, true));
    }

    /** Keeps the last rows of each group, in the flow's order. */
    public Flow<T> tail(long rows) {
        return flow.same("tail", plan -> Orders.endsOfGroups(plan, nodes(), rows, false));
    }

    /** Begins a pivot with one column for each of these values of a key. */
    public Pivot pivot(Expr key, Object... values) {
        return pivot(key, Arrays.asList(values));
    }

    public Pivot pivot(Expr key, Collection<?> values) {
        if (values.stream().anyMatch(Objects::isNull)) {
            throw new ValidationException("pivot: a declared key is null; name its column with nulls(name) instead");
        }
        return new Pivot(flow, keys, new Pivots(key.node(), List.copyOf(values), null, null));
    }

    public Pivot pivot(String key, Collection<?> values) {
        return pivot(Exprs.col(key), values);
    }

    public Pivot pivot(String key, Object... values) {
        return pivot(Exprs.col(key), values);
    }

    private List<Node> nodes() {
        return keys.stream().map(Projection::node).toList();
    }
}
