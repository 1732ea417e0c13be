package dev.schemas.jdbc;

import dev.schemas.io.Split;
import dev.schemas.io.SplitReader;
import dev.schemas.io.TaskContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query, read whole on one connection. */
record SqlSplit(Connector connector, ReadPlan plan, String sql, List<@Nullable Object> parameters, boolean pruned)
        implements Split {
    @Override
    public String name() {
        return plan.label();
    }

    @Override
    public SplitReader open(TaskContext context) {
        return ResultReader.open(connector, plan, sql, parameters, pruned);
    }

    @Override
    public String toString() {
        return name();
    }
}
