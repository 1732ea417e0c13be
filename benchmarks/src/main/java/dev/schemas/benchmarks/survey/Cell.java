package dev.schemas.benchmarks.survey;

import dev.schemas.Flow;
import dev.schemas.Job;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * One job, in our way and as the SQL that gives the same columns.
 *
 * @param ordered whether the order of the rows is part of the result
 */
record Cell(String name, Ours ours, String sql, Output output, boolean ordered, List<Peer> peers) {
    /** Does the job, writing into a folder, and returns how DuckDB gets at the result. */
    interface Ours {
        Supplier<String> run(Output output, int threads, Path folder) throws Exception;
    }

    /** A Java library's way to do the job. It returns the number of rows that it made. */
    record Peer(String library, Callable<Long> job) {}

    /** Returns a job whose result is a table in memory. The flow is made inside the timing, so that validation counts. */
    static Cell of(String name, Supplier<Flow<?>> flow, String sql) {
        Ours ours = (output, threads, folder) -> output.run(Job.create().threads(threads), flow.get(), folder);
        return new Cell(name, ours, sql, Output.TABLE, false, List.of());
    }

    Cell to(Output output) {
        return new Cell(name, ours, sql, output, ordered, peers);
    }

    Cell inOrder() {
        return new Cell(name, ours, sql, output, true, peers);
    }

    Cell beside(List<Peer> more) {
        return new Cell(
                name,
                ours,
                sql,
                output,
                ordered,
                Stream.concat(peers.stream(), more.stream()).toList());
    }
}
