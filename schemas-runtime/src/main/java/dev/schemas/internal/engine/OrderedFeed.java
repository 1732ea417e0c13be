package dev.schemas.internal.engine;

import dev.schemas.batch.Batch;
import dev.schemas.io.Chunk;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Starts a pipe from the results of another, for a step that must see its batches one by one, in order. */
public final class OrderedFeed implements Feed {
    private final Run<Batch> upstream;
    private final Step step;
    private boolean ended;

    /** The serial part of such a step. What it leaves to the chunks that it returns is done in parallel. */
    public interface Step {
        Chunk take(Batch batch);

        /** Returns, once no more input is wanted, the ordinal of the last row that was; else nothing. */
        default OptionalInt stoppedAt() {
            return OptionalInt.empty();
        }

        /** Returns what follows the last batch. */
        default Chunk end() {
            return rejects -> null;
        }

        default void close() {}
    }

    public OrderedFeed(Run<Batch> upstream, Step step) {
        this.upstream = upstream;
        this.step = step;
    }

    @Override
    public @Nullable Work next() {
        while (!ended && step.stoppedAt().isEmpty()) {
            Item<Batch> item = upstream.next();
            if (item == null) {
                ended = true;
                return Work.of(step.end());
            }
            Batch batch = item.value();
            if (batch != null || !item.rejected().isEmpty()) {
                Chunk chunk = batch == null ? rejects -> null : step.take(batch);
                int last = step.stoppedAt().orElse(Integer.MAX_VALUE);
                List<Rejected> read = item.rejected().stream()
                        .filter(bad -> bad.ordinal() <= last)
                        .toList();
                if (step.stoppedAt().isPresent()) {
                    upstream.close();
                }
                return new Work(chunk, 0, read);
            }
        }
        return null;
    }

    @Override
    public void close() {
        upstream.close();
        step.close();
    }
}
