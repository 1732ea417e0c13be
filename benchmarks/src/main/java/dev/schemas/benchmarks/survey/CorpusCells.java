package dev.schemas.benchmarks.survey;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.Flow;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;

/** Real files, with their lines repeated up to the size wanted. Both we and DuckDB infer their types. */
final class CorpusCells {
    private static final Path CORPUS = Path.of(System.getProperty("corpus", "../shared/corpus"), "real");

    private CorpusCells() {}

    static List<Cell> all(Bench bench) throws IOException {
        List<Cell> cells = new ArrayList<>();
        if (!Files.isDirectory(CORPUS)) {
            System.err.println("the real files are left out, since there is no " + CORPUS);
            return cells;
        }
        add(cells, "flights", scaled(bench, "nycflights13/flights.csv.gz", 4));
        add(cells, "taxis", scaled(bench, "nyc-taxi/taxis.csv", 5));
        add(cells, "football", scaled(bench, "football/results.csv", 4));
        add(cells, "earthquakes", scaled(bench, "nested/earthquakes.jsonl", 40));
        return cells;
    }

    private static void add(List<Cell> cells, String name, Path file) {
        // We take NA for null except in text, and DuckDB everywhere or nowhere.
        String sql = name.equals("flights")
                ? "select * replace (coalesce(tailnum, 'NA') as tailnum) from read_csv(" + Bench.literal(file)
                        + ", nullstr = 'NA')"
                : "from " + Bench.literal(file);
        cells.add(Cell.of(name + " to table", () -> Flow.read(file), sql).beside(FilePeers.of(List.of(file))));
        cells.add(Cell.of(name + " to Parquet", () -> Flow.read(file), sql).to(Output.PARQUET));
    }

    private static Path scaled(Bench bench, String name, int divisor) throws IOException {
        Path file = bench.path(name.replaceAll(".*/|\\.gz", ""));
        if (Files.exists(file)) {
            return file;
        }
        try (InputStream stored = Files.newInputStream(CORPUS.resolve(name));
                InputStream in = name.endsWith(".gz") ? new GZIPInputStream(stored) : stored;
                Writer out = Files.newBufferedWriter(file)) {
            List<String> lines = new String(in.readAllBytes(), UTF_8).lines().toList();
            int header = name.endsWith(".jsonl") ? 0 : 1;
            for (long line = 0; line < header + Math.max(10, bench.rows / divisor); line++) {
                out.append(lines.get(line < header ? 0 : header + (int) ((line - header) % (lines.size() - header))))
                        .append('\n');
            }
        }
        return file;
    }
}
