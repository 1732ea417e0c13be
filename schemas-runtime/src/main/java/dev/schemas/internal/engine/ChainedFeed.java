package dev.schemas.internal.engine;

import dev.schemas.io.Chunk;
import java.util.Iterator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads pipes in turn. Each is opened, by the iterator, when the one before it has ended. */
public final class ChainedFeed implements Feed {
    private final Iterator<Supplier<Pipe>> pipes;
    private final Workers workers;
    private @Nullable Feed current;

    public ChainedFeed(Iterator<Supplier<Pipe>> pipes, Workers workers) {
        this.pipes = pipes;
        this.workers = workers;
    }

    @Override
    public @Nullable Work next() {
        while (current != null || pipes.hasNext()) {
            Feed feed = current != null
                    ? current
                    : new OrderedFeed(
                            workers.start(pipes.next().get(), (batch, rejects) -> batch),
                            batch -> Chunk.of(rejects -> batch));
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
