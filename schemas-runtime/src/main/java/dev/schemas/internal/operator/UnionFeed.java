package dev.schemas.internal.operator;

import dev.schemas.internal.engine.Feed;
import dev.schemas.internal.engine.OrderedFeed;
import dev.schemas.internal.plan.Plan;
import dev.schemas.internal.plan.Union;
import dev.schemas.io.Chunk;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Reads inputs in turn. Each is opened when the one before it has ended. */
final class UnionFeed implements Feed {
    private final Iterator<Plan> inputs;
    private final Execution execution;
    private @Nullable Feed current;

    UnionFeed(Union plan, Execution execution) {
        this.inputs = plan.inputs().iterator();
        this.execution = execution;
    }

    @Override
    public @Nullable Work next() {
        while (current != null || inputs.hasNext()) {
            Feed feed = current != null
                    ? current
                    : new OrderedFeed(
                            execution.start(execution.open(inputs.next())), batch -> Chunk.of(rejects -> batch));
            current = feed;
            Work work = feed.next();
            if (work != null) {
                return work;
            }
            close();
        }
        return null;
    }

    @Override
    public void close() {
        if (current != null) {
            current.close();
            current = null;
        }
    }
}
