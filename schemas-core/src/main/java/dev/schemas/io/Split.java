package dev.schemas.io;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/** A part of a source that can be read by itself, in this process or another. It holds nothing open. */
public interface Split extends Serializable {
    /** Names the file or table in messages. */
    String name();

    /** Starts reading. The caller closes the reader. */
    SplitReader open(TaskContext context) throws IOException;

    /** Returns about how many stored bytes the split reads, or -1 if that is not known. */
    default long bytes() throws IOException {
        return -1;
    }

    /** Tells, without reading anything, whether {@link #divide} may give more than one split. */
    default boolean isDivisible() {
        return false;
    }

    /**
     * Divides the split, for an engine that has many machines, into consecutive ones of about a size that together give the
     * same rows and origins. This may read all of it. One that cannot be divided returns itself.
     */
    default List<Split> divide(long bytes) throws IOException {
        return List.of(this);
    }
}
