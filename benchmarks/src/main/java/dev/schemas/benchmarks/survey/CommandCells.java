package dev.schemas.benchmarks.survey;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The command line, which starts a JVM for each run and infers its types. DuckDB is already running. */
final class CommandCells {
    private static final String COMMAND = System.getProperty("command", "bin/schemas");

    private CommandCells() {}

    static List<Cell> all(Bench bench) throws SQLException {
        String rows = "select " + FileCells.PLAIN + " from range(" + Math.max(10, bench.rows) + ") t(i)";
        Path csv = bench.file("command.csv", rows, "");
        Path parquet = bench.file("command.parquet", rows, "");
        Path customers = bench.file(
                "customers.csv",
                "select i as customer, 'segment ' || i % 12 as segment from range(" + Math.min(200_000, bench.rows)
                        + ") t(i)",
                "");
        String from = "from " + Bench.literal(csv);
        return List.of(
                command("convert CSV to Parquet", from, Output.PARQUET, out -> List.of("convert", csv, out)),
                command(
                        "convert Parquet to CSV",
                        "from " + Bench.literal(parquet),
                        Output.CSV,
                        out -> List.of("convert", parquet, out)),
                command(
                                "sort",
                                from + " order by city, id",
                                Output.CSV,
                                out -> List.of("sort", csv, out, "--by", "city,id"))
                        .inOrder(),
                command(
                        "join",
                        from + " a left join " + Bench.literal(customers) + " b on a.customer = b.customer",
                        Output.PARQUET,
                        out -> List.of("join", out, csv, customers, "--key", "customer", "--how", "left")));
    }

    private static Cell command(String name, String sql, Output to, Function<Path, List<Object>> arguments) {
        Cell.Ours ours = (output, threads, folder) -> {
            List<String> words = new ArrayList<>(List.of(COMMAND));
            arguments.apply(output.fileIn(folder)).forEach(word -> words.add(word.toString()));
            words.addAll(List.of("--threads", Integer.toString(threads)));
            ProcessBuilder process = new ProcessBuilder(words).inheritIO();
            process.environment().put("JAVA_HOME", System.getProperty("java.home"));
            if (process.start().waitFor() != 0) {
                throw new IllegalStateException(words + " failed");
            }
            return () -> output.relation(folder);
        };
        return new Cell(name, ours, sql, to, false, List.of());
    }
}
