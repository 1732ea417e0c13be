package dev.schemas.internal.operator;

import dev.schemas.batch.Batch;
import dev.schemas.batch.Rejects;
import dev.schemas.io.Chunk;
import java.io.IOException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A chunk that is made when its first batch is asked for, and so on whichever thread works on it. */
final class LazyChunk implements Chunk {
    private final Supplier<Chunk> maker;
    private @Nullable Chunk made;

    LazyChunk(Supplier<Chunk> maker) {
        this.maker = maker;
    }

    @Override
    public @Nullable Batch next(Rejects rejects) throws IOException {
        made = made != null ? made : maker.get();
        Batch batch = made.next(rejects);
        if (batch == null) {
            // A lane that is done may wait long for its turn.
            made = none -> null;
        }
        return batch;
    }
}
