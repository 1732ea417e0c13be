package dev.schemas.hive;

import dev.schemas.io.Staging;
import java.io.IOException;

/** One way to get rows into a table that exists. */
interface Load {
    /** Checks, changing nothing, that the table would take the rows. */
    void check() throws IOException;

    /** Begins the write. The table's session stays open until it ends. */
    Staging begin() throws IOException;
}
