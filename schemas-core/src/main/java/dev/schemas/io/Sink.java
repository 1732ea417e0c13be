package dev.schemas.io;

import dev.schemas.type.RowType;
import java.io.IOException;
import java.io.Serializable;

/** Describes where rows go. It holds nothing open. */
public interface Sink extends Serializable {
    /** Names the sink in messages and reports. It never holds a secret. */
    String name();

    /** Returns a value that is equal for sinks that write to the same place, as far as can be told without looking. */
    default Object destination() {
        return name();
    }

    /**
     * Checks, changing nothing, that the sink would take rows of this type.
     *
     * @throws ValidationException if it would not
     */
    void check(RowType rowType) throws IOException;

    /** Tells whether a job that reads a source could meet there the rows that it writes here. Such a job is refused. */
    default boolean disturbs(Source source) {
        return false;
    }

    /** Begins a write that nobody sees until it is committed. The engine has called {@link #check}. */
    Staging begin(RowType rowType) throws IOException;
}
