package dev.schemas;

import dev.schemas.expr.Projection;
import dev.schemas.internal.step.Pivots;
import java.util.List;

/** A pivot that waits for its aggregates. A row whose key has no column is a bad row, so none is lost. */
public final class Pivot {
    private final Flow<?> flow;
    private final List<Projection> groupKeys;
    private final Pivots spec;

    Pivot(Flow<?> flow, List<Projection> groupKeys, Pivots spec) {
        this.flow = flow;
        this.groupKeys = groupKeys;
        this.spec = spec;
    }

    /** Names a column for the keys that are not declared. */
    public Pivot others(String name) {
        return new Pivot(flow, groupKeys, new Pivots(spec.key(), spec.values(), name, spec.nullName()));
    }

    /** Names a column for the null key. */
    public Pivot nulls(String name) {
        return new Pivot(flow, groupKeys, new Pivots(spec.key(), spec.values(), spec.otherName(), name));
    }

    /** Gives one row for each group. A column is named by its key or, with several aggregates, {@code key_aggregate}. */
    public Flow<Row> aggregate(Projection... aggregates) {
        return flow.rows("pivot", plan -> spec.aggregate(plan, groupKeys, List.of(aggregates)));
    }
}
