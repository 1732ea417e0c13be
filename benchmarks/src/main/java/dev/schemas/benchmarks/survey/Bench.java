package dev.schemas.benchmarks.survey;

import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A DuckDB, and the folder in which it makes inputs. An input that is already there is kept. */
final class Bench implements AutoCloseable {
    static final int THREADS = Runtime.getRuntime().availableProcessors();

    final long rows;
    private final Path folder;
    private final Connection connection;

    Bench(Path folders, long rows) throws IOException, SQLException {
        this.rows = rows;
        this.folder = Files.createDirectories(folders.resolve(Long.toString(rows)));
        this.connection = DriverManager.getConnection("jdbc:duckdb:");
        execute("set TimeZone = 'UTC'; set threads = " + THREADS);
        // A number from 0 to n - 1 that depends on the row and the seed alone.
        execute("create macro pick(i, seed, n) as (hash(hash(i) + hash(seed)::hugeint) % n::ubigint)::bigint");
    }

    static String literal(Path file) {
        return "'" + file.toString().replace("'", "''") + "'";
    }

    Path path(String name) {
        return folder.resolve(name);
    }

    /** Writes a query's rows in the format of the name's extension, with further options of COPY. */
    Path file(String name, String query, String options) throws SQLException {
        Path file = path(name);
        if (!Files.exists(file)) {
            execute("copy (" + query + ") to " + literal(file) + (options.isEmpty() ? "" : " (" + options + ")"));
        }
        return file;
    }

    /** Loads a query's rows into a table of DuckDB and into one of ours, which it returns. */
    Table<Row> table(String name, String query) throws SQLException {
        Path file = file(name + ".parquet", query, "");
        execute("create or replace table " + name + " as from " + literal(file));
        return Flow.read(file).collect();
    }

    void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    List<List<String>> query(String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<List<String>> found = new ArrayList<>();
            while (result.next()) {
                List<String> row = new ArrayList<>();
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    row.add(String.valueOf(result.getString(i)));
                }
                found.add(row);
            }
            return found;
        }
    }

    /** Removes what the last job made, and returns the folder for the next. */
    Path emptyOutput() throws IOException, SQLException {
        execute("drop table if exists result");
        Path output = Files.createDirectories(path("output"));
        try (Stream<Path> files = Files.walk(output)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
        return Files.createDirectories(output);
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
