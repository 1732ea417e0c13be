package dev.schemas.internal.operator;

import static java.util.Objects.requireNonNull;

import dev.schemas.batch.Batch;
import dev.schemas.error.DataException;
import dev.schemas.internal.engine.Failures;
import dev.schemas.internal.engine.Feed;
import dev.schemas.internal.engine.Item;
import dev.schemas.internal.engine.Run;
import dev.schemas.internal.plan.Zip;
import dev.schemas.io.Chunk;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads two inputs in step. A bad row in either fails the job, since dropping it would shift all later pairs. */
final class ZipFeed implements Feed {
    private final Side left;
    private final Side right;
    private long paired;

    ZipFeed(Zip plan, Execution execution) {
        left = new Side(execution.start(execution.open(plan.left())));
        right = new Side(execution.start(execution.open(plan.right())));
    }

    @Override
    public @Nullable Work next() {
        int leftRows = left.available();
        int rightRows = right.available();
        int count = Math.min(leftRows, rightRows);
        if (count == 0 && leftRows != rightRows) {
            throw new DataException("zip: the " + (leftRows == 0 ? "first" : "second") + " flow ends after " + paired
                    + " rows and the other goes on; to pair flows of different lengths, join them on rowNumber()");
        }
        if (count == 0) {
            return null;
        }
        paired += count;
        Supplier<Batch> first = left.take(count);
        Supplier<Batch> second = right.take(count);
        return Work.of(Chunk.of(rejects -> first.get().append(second.get().columns())));
    }

    @Override
    public void close() {
        Failures.runAll(List.<Runnable>of(left.run::close, right.run::close));
    }

    private static final class Side {
        private final Run<Batch> run;
        private @Nullable Batch batch;
        private int taken;

        Side(Run<Batch> run) {
            this.run = run;
        }

        int available() {
            while (batch == null || taken == batch.size()) {
                Item<Batch> item = run.next();
                if (item == null) {
                    return 0;
                }
                if (!item.rejected().isEmpty()) {
                    throw new DataException(item.rejected().get(0).row());
                }
                batch = item.value();
                taken = 0;
            }
            return batch.size() - taken;
        }

        Supplier<Batch> take(int count) {
            Batch whole = requireNonNull(batch);
            int from = taken;
            taken += count;
            return () -> whole.slice(from, from + count);
        }
    }
}
