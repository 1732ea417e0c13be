package dev.schemas.io;

import dev.schemas.type.RowType;
import java.io.IOException;
import java.io.Serializable;

/** Describes where rows come from. It holds nothing open, and can be read many times. */
public interface Source extends Serializable {
    /** Names the source in messages and reports. It never holds a secret. */
    String name();

    /** Finds the row type from the source itself, for a read with no schema. */
    RowType discover() throws IOException;

    /**
     * Compares the request with real headers, footers or tables, and divides the reading.
     *
     * @throws dev.schemas.error.ValidationException if the source cannot supply the declared fields
     */
    Scan plan(ScanRequest request) throws IOException;
}
