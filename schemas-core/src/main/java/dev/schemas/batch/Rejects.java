package dev.schemas.batch;

import dev.schemas.error.BadRow;
import dev.schemas.error.DataException;

/** Receives the rows that were dropped from a batch. The engine decides whether the job fails. */
@FunctionalInterface
public interface Rejects {
    /** Fails at the first bad row. */
    Rejects THROW = (ordinal, row) -> {
        throw new DataException(row);
    };

    /** Takes a bad row and its {@link Origins#ordinal}, which orders it among the rows of its batch. */
    void add(int ordinal, BadRow row);
}
