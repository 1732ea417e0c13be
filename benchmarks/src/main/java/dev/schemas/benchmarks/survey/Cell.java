package dev.schemas.benchmarks.survey;

import dev.schemas.Flow;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One job, as a flow and as the SQL that gives the same columns.
 *
 * @param flow is called inside the timing, so that validation counts
 * @param ordered whether the order of the rows is part of the result
 */
record Cell(
        String name,
        Supplier<Flow<?>> flow,
        String sql,
        Output output,
        boolean ordered,
        @Nullable Peer peer) {

    /** A Java library's way to do the job. It returns the number of rows that it made. */
    record Peer(String library, Callable<Long> job) {}

    /** Returns a job whose result is a table in memory. */
    static Cell of(String name, Supplier<Flow<?>> flow, String sql) {
        return new Cell(name, flow, sql, Output.TABLE, false, null);
    }

    Cell to(Output output) {
        return new Cell(name, flow, sql, output, ordered, peer);
    }

    Cell inOrder() {
        return new Cell(name, flow, sql, output, true, peer);
    }

    Cell beside(String library, Callable<Long> job) {
        return new Cell(name, flow, sql, output, ordered, new Peer(library, job));
    }
}
