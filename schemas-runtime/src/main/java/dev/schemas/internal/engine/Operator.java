package dev.schemas.internal.engine;

import dev.schemas.batch.Batch;
import dev.schemas.batch.Rejects;
import dev.schemas.io.Chunk;
import java.util.function.BiFunction;

/** Turns one batch into any number. Called on many threads at once. */
@FunctionalInterface
public interface Operator {
    Chunk apply(Batch batch);

    /** Returns an operator that gives one batch for each. */
    static Operator of(BiFunction<Batch, Rejects, Batch> function) {
        return batch -> Chunk.of(rejects -> function.apply(batch, rejects));
    }
}
