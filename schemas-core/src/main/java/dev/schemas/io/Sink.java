package dev.schemas.io;

import dev.schemas.type.RowType;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/** Describes where rows go. It holds nothing open. */
public interface Sink extends Serializable {
    /** Names the sink in messages and reports. It never holds a secret. */
    String name();

    /** Returns a value that is equal for sinks that write to the same place, as far as can be told without looking. */
    default Object destination() {
        return name();
    }

    /**
     * Joins the sinks of one job that have the same {@link #destination}, where each is a part of it, as sheets are of
     * a workbook. This one is the first of them. The sinks that take their places serve a single run, which stages them
     * in order and in one process. A job refuses those that still have the same destination.
     */
    default List<Sink> shareDestination(List<Sink> sinks) {
        return sinks;
    }

    /**
     * Checks, changing nothing, that the sink would take rows of this type.
     *
     * @throws dev.schemas.error.ValidationException if it would not
     */
    void check(RowType rowType) throws IOException;

    /** Tells whether a job that reads a source could meet there the rows that it writes here. Such a job is refused. */
    default boolean disturbs(Source source) {
        return false;
    }

    /** Begins a write that nobody sees until it is committed. The engine has called {@link #check}. */
    Staging begin(RowType rowType) throws IOException;
}
