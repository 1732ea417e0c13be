package dev.schemas.benchmarks.survey;

import dev.schemas.Flow;
import dev.schemas.type.RowType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads and writes files of many shapes, with schemas that are given at run time. Wider rows come in fewer numbers. */
final class FileCells {
    static final String PLAIN = "i as id, pick(i, 1, 200000)::int as customer, 'city ' || pick(i, 2, 20000) as city,"
            + " pick(i, 3, 100000) / 100 as price, date '2020-01-01' + pick(i, 4, 2000)::int as day";
    private static final String DEEP =
            "i as id, {'a': {'b': {'c': {'name': 'n' || pick(i, 1, 999), 'n': pick(i, 2, 99)}}}} as box,"
                    + " list_transform(range(pick(i, 3, 4)), lambda j: {'sku': 's' || pick(i, j, 5000),"
                    + " 'sizes': range(pick(i, j + 9, 4))}) as lines";

    private final Bench bench;
    private final List<Cell> cells = new ArrayList<>();

    private FileCells(Bench bench) {
        this.bench = bench;
    }

    static List<Cell> all(Bench bench) throws IOException, SQLException {
        FileCells files = new FileCells(bench);
        files.flat("plain", 2, PLAIN);
        files.flat("200 columns", 100, columns(200, n -> switch (n % 3) {
            case 0 -> "pick(i, " + n + ", 100000)";
            case 1 -> "pick(i, " + n + ", 100000) / 100";
            default -> "'w' || pick(i, " + n + ", 3000)";
        }));
        files.flat("long text", 20, "i as id, repeat('größer 東京 ' || md5(i::text) || ' ', 1 + pick(i, 1, 12)) as body");
        files.flat(
                "mostly null",
                10,
                "i as id, "
                        + columns(
                                30,
                                n -> "case when pick(i, " + n + ", 10) = 0 then "
                                        + (n % 2 == 0 ? "i" : "'w' || i % 999") + " end"));
        files.flat(
                "wide decimals",
                10,
                columns(
                        3,
                        n -> "(pick(i, " + n + ", 1e15::bigint) || '12345.'"
                                + " || pick(i, 9, 1e10::bigint))::decimal(38, 10)"));
        files.csv("all quoted", files.source("plain", 2, PLAIN), "quoted.csv", "force_quote *", "");
        files.csv("gzip", files.source("plain", 2, PLAIN), "plain.csv.gz", "", "");
        String patterns = "dateformat = '%d.%m.%Y', timestampformat = '%d.%m.%Y %H:%M:%S'";
        String times = "i as id, date '2020-01-13' + pick(i, 1, 2000)::int as day,"
                + " timestamp '2020-01-13' + to_seconds(pick(i, 2, 99999999)) as moment";
        files.csv(
                "date patterns",
                files.source("times", 5, times),
                "times.csv",
                patterns.replace(" =", ""),
                ", " + patterns);
        files.columnar("deep", files.source("deep", 10, DEEP));
        files.manyFiles();
        return files.cells;
    }

    private void flat(String name, int divisor, String columns) throws SQLException {
        Path source = source(name, divisor, columns);
        csv(name, source, name + ".csv", "", "");
        columnar(name, source);
        cells.add(Cell.of(name + ": Parquet to CSV", () -> Flow.read(source), from(source))
                .to(Output.CSV));
    }

    private void csv(String name, Path source, String fileName, String writing, String reading) throws SQLException {
        Path file = bench.file(fileName, from(source), writing);
        RowType type = Flow.read(source).rowType();
        String sql = "from read_csv(" + Bench.literal(file) + ", header = true, auto_detect = false, quote = '\"', "
                + types(source) + reading + ")";
        cells.add(Cell.of(name + ": CSV to table", () -> Flow.read(file, type), sql)
                .beside(FilePeers.of(List.of(file))));
        cells.add(Cell.of(name + ": CSV to Parquet", () -> Flow.read(file, type), sql)
                .to(Output.PARQUET));
    }

    private void columnar(String name, Path source) throws SQLException {

        cells.add(Cell.of(name + ": Parquet to table", () -> Flow.read(source), from(source))
                .beside(FilePeers.of(List.of(source))));
        // DuckDB reads JSON's numbers as doubles, so it is no judge of wide decimals.
        if (types(source).contains("DECIMAL(38")) {
            return;
        }
        Path json = bench.file(name + ".jsonl", from(source), "");
        RowType type = Flow.read(source).rowType();
        cells.add(Cell.of(
                        name + ": JSON to table",
                        () -> Flow.read(json, type),
                        "from read_json(" + Bench.literal(json) + ", format = 'newline_delimited', " + types(source)
                                + ")")
                .beside(FilePeers.of(List.of(json))));
    }

    private void manyFiles() throws IOException, SQLException {
        Path source = source("parts", 10, PLAIN + ", pick(i, 5, 1000) as part");
        cells.add(Cell.of("1,000 partitions: write", () -> Flow.read(source), from(source))
                .to(Output.PARTITIONS));
        for (String format : List.of("csv", "parquet")) {
            String options = "format " + format + ", partition_by part, write_partition_columns true";
            Path folder = bench.file("parts-" + format, from(source) + " order by part", options);
            Path glob = folder.resolve("*/*." + format);
            List<Path> files;
            try (Stream<Path> all = Files.walk(folder)) {
                files = all.filter(Files::isRegularFile).toList();
            }
            RowType type = Flow.read(source).rowType();
            String typed = format.equals("csv") ? ", header = true, auto_detect = false, " + types(source) : "";
            cells.add(Cell.of(
                            "1,000 files: " + (format.equals("csv") ? "CSV" : "Parquet") + " to table",
                            () -> Flow.read(glob.toString(), type),
                            "from read_" + format + "(" + Bench.literal(glob) + typed + ", hive_partitioning = false)")
                    .beside(FilePeers.of(files)));
        }
    }

    private Path source(String name, int divisor, String columns) throws SQLException {
        long rows = Math.max(10, bench.rows / divisor);
        return bench.file(name + ".parquet", "select " + columns + " from range(" + rows + ") t(i)", "");
    }

    private String types(Path source) throws SQLException {
        return bench.query("describe " + from(source)).stream()
                .map(column -> "'" + column.get(0) + "': '" + column.get(1) + "'")
                .collect(Collectors.joining(", ", "columns = {", "}"));
    }

    private static String from(Path file) {
        return "from " + Bench.literal(file);
    }

    private static String columns(int count, IntFunction<String> column) {
        return IntStream.range(0, count)
                .mapToObj(n -> column.apply(n) + " as c" + n)
                .collect(Collectors.joining(", "));
    }
}
