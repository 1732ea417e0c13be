package dev.schemas.text;

import dev.schemas.batch.Faults;
import dev.schemas.error.Misfit;
import dev.schemas.vector.Vector;
import dev.schemas.vector.VectorBuilder;

/** The conversion of one type from text. Safe on any thread. */
interface ColumnParser {
    /** Converts a column; with {@code cells}, by the {@link CellRules}. */
    Vector parse(Slices text, boolean cells, Faults faults);

    /** Converts one value, or throws {@link Misfit} and appends nothing. */
    void append(VectorBuilder out, byte[] data, int from, int to);
}
