package dev.schemas.hive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.type.RowType;
import dev.schemas.type.Trait;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs each test in an empty database of the server that .ci/servers starts. */
@Timeout(180)
abstract class OnHive {
    static final Trait PARTITION = new Trait.Partition();

    private final String database = "test_" + UUID.randomUUID().toString().replace("-", "");
    String url;
    Connection connection;

    @TempDir
    Path folder;

    @BeforeEach
    void open() throws SQLException {
        String server = System.getenv("SCHEMAS_TEST_HIVE");
        if (System.getenv("CI") != null) {
            assertThat(server).as("SCHEMAS_TEST_HIVE, which .ci/servers sets").isNotNull();
        }
        assumeTrue(server != null, "SCHEMAS_TEST_HIVE is not set; source .ci/servers to start the server");
        url = server.replace("/default", "/" + database);
        connection = DriverManager.getConnection(server);
        run("CREATE DATABASE " + database, "USE " + database);
    }

    @AfterEach
    void close() throws SQLException {
        if (connection != null) {
            try {
                run("DROP DATABASE " + database + " CASCADE");
            } finally {
                connection.close();
            }
        }
    }

    HiveTable table(String name) {
        return Hive.table(url, name);
    }

    void run(String... statements) throws SQLException {
        for (String sql : statements) {
            try (Statement statement = connection.createStatement()) {
                statement.execute(sql);
            }
        }
    }

    /** Returns what Hive itself says: each row as its values' text, joined with bars. */
    List<String> select(String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            List<String> all = new ArrayList<>();
            while (rows.next()) {
                StringJoiner row = new StringJoiner("|");
                for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
                    row.add(rows.getString(i));
                }
                all.add(row.toString());
            }
            return all;
        }
    }

    /** Does the same on Tez, through the vectorized reader. */
    List<String> selectVectorized(String sql) throws SQLException {
        run("SET hive.fetch.task.conversion=none");
        assertThat(select("EXPLAIN VECTORIZATION " + sql))
                .anyMatch(line -> line.contains("Execution mode: vectorized"));
        List<String> rows = select(sql);
        run("SET hive.fetch.task.conversion=more");
        return rows;
    }

    /** Takes the values of each row in turn. */
    static Flow<Row> rows(RowType type, Object... values) {
        return Flow.of(
                type,
                IntStream.range(0, values.length / type.size())
                        .mapToObj(row ->
                                Row.of(type, Arrays.copyOfRange(values, row * type.size(), (row + 1) * type.size())))
                        .toList());
    }

    /** Checks that a table gives these rows both from its files and through the server. */
    static void assertHolds(HiveTable table, RowType type, Object... values) {
        List<Row> expected = rows(type, values).toList();
        assertThat(Flow.read(table.fromFiles(), type).toList())
                .as("from the files")
                .containsExactlyInAnyOrderElementsOf(expected);
        assertThat(Flow.read(table.throughServer(), type).toList())
                .as("through the server")
                .containsExactlyInAnyOrderElementsOf(expected);
    }
}
