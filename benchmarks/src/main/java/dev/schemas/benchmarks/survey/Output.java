package dev.schemas.benchmarks.survey;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.Table;
import dev.schemas.parquet.Parquet;
import java.nio.file.Path;
import java.util.function.Supplier;

/** Where a job's rows go. */
enum Output {
    TABLE(""),
    PARQUET("parquet"),
    CSV("csv"),

    /** Parquet, in a folder for each value of the column {@code part}. */
    PARTITIONS("parts");

    private final String extension;

    Output(String extension) {
        this.extension = extension;
    }

    /** Runs a flow, and returns how DuckDB gets at the result. */
    Supplier<String> run(Job job, Flow<?> flow, Path folder) {
        Path file = fileIn(folder);
        if (this == TABLE) {
            Table<?> table = job.collect(flow);
            return () -> PARQUET.run(job, table, folder).get();
        }
        if (this == PARTITIONS) {
            job.write(flow, Parquet.dataset(file.toString()).partitionBy("part"))
                    .run();
        } else {
            job.write(flow, file).run();
        }
        return () -> relation(folder);
    }

    Path fileIn(Path folder) {
        return folder.resolve("ours." + extension);
    }

    /** Returns how DuckDB reads what we have written. */
    String relation(Path folder) {
        Path file = fileIn(folder);
        return switch (this) {
            case PARTITIONS -> "(select * exclude part, part from " + Bench.literal(file.resolve("*/*.parquet")) + ")";
            case CSV -> "read_csv(" + Bench.literal(file) + ", all_varchar = true)";
            default -> Bench.literal(file);
        };
    }

    /** Returns the statement by which DuckDB does the same. */
    String statement(String query, Path folder) {
        String copy = "copy (" + query + ") to " + Bench.literal(folder.resolve("theirs." + extension));
        return switch (this) {
            case TABLE -> "create temp table result as " + query;
            case PARTITIONS -> copy + " (format parquet, partition_by part)";
            default -> copy;
        };
    }
}
