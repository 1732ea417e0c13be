package dev.schemas.io;

import dev.schemas.batch.Batch;
import dev.schemas.error.BadRow;

/** Takes the rows that a sink would not store. It throws if the job can take no more of them. */
@FunctionalInterface
public interface RefusedRows {
    /** Takes the row at an index of a batch, as that was given to {@link BatchWriter#prepare}. */
    void add(Batch batch, int row, BadRow fault);
}
