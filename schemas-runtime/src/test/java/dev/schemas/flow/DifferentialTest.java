package dev.schemas.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.schemas.Job;
import dev.schemas.type.RowType;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs random plans over random rows, and compares them with DuckDB and with the unoptimized plan. */
class DifferentialTest {
    private static Connection duckDb;

    @BeforeAll
    static void open() throws SQLException {
        duckDb = DriverManager.getConnection("jdbc:duckdb:");
    }

    @AfterAll
    static void close() throws SQLException {
        duckDb.close();
    }

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("seeds", 12));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void randomPlansAgreeWithDuckDb(int seed) throws SQLException {
        Random random = new Random(seed * 7919L + 1);
        RandomQuery large = table("large", seed % 6 == 5 ? 0 : 1 + random.nextInt(300), random);
        RandomQuery small = table("small", seed % 6 == 4 ? 0 : 1 + random.nextInt(14), random);
        for (int i = 0; i < 40; i++) {
            RandomQuery query = large;
            for (int steps = 1 + random.nextInt(4); steps > 0; steps--) {
                query = query.step(random, small);
            }
            int end = random.nextInt(4);
            query = end == 0 ? query.sort(random) : end == 1 ? query.aggregate(random, true) : query;
            check(query, select(query.sql()), random);
        }
    }

    /** Runs a query in every way that must give the same rows. The tests of another engine override this. */
    void check(RandomQuery query, List<List<Object>> expected, Random random) {
        assertSame(query, Job.create().threads(1 + random.nextInt(8)), expected);
        assertSame(query, Job.create().threads(1).unoptimized(), expected);
        assertSame(query, Job.create().threads(1 + random.nextInt(3)).memory(20_000), expected);
        assertThat(query.flow().count()).as(query.sql()).isEqualTo(expected.size());
    }

    /** Returns the job that runs the plans on more rows. */
    Job job() {
        return Job.create();
    }

    @Test
    void randomPlansOnMoreRowsAgreeWithDuckDbInAFewHundredKilobytes() throws SQLException {
        Random random = new Random(Integer.getInteger("seeds", 12));
        RandomQuery large = table("large", 4_000, random);
        RandomQuery small = table("small", 5, random);
        for (int i = 0; i < 3 * Integer.getInteger("seeds", 12); i++) {
            RandomQuery query = (i % 2 == 0 ? large.window(random) : large).step(random, small);
            query = i % 3 == 0 ? query.sort(random) : i % 3 == 1 ? query.aggregate(random, true) : query;
            assertSame(query, job().threads(1 + random.nextInt(3)).memory(200_000), select(query.sql()));
        }
    }

    private static RandomQuery table(String name, int size, Random random) throws SQLException {
        List<List<Object>> rows = RandomRows.rows(random, size);
        try (Statement statement = duckDb.createStatement()) {
            statement.execute("create or replace table " + name + " (" + RandomRows.COLUMNS + ")");
            if (size > 0) {
                statement.execute("insert into " + name + " values "
                        + rows.stream()
                                .map(row ->
                                        row.stream().map(RandomRows::sql).collect(Collectors.joining(", ", "(", ")")))
                                .collect(Collectors.joining(", ")));
            }
        }
        return new RandomQuery(
                new Fixtures.Cut(RandomRows.TYPE, rows, 1 + random.nextInt(70)).flow(), "select * from " + name, false);
    }

    private static List<List<Object>> select(String sql) throws SQLException {
        List<List<Object>> rows = new ArrayList<>();
        try (Statement statement = duckDb.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            while (result.next()) {
                List<Object> row = new ArrayList<>();
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    row.add(plain(result.getObject(i)));
                }
                rows.add(row);
            }
        }
        return rows;
    }

    private static Object plain(Object value) {
        if (value instanceof Double number) {
            return number + 0.0;
        }
        return value instanceof Number number ? new BigDecimal(number.toString()).stripTrailingZeros() : value;
    }

    static void assertSame(RandomQuery query, Job job, List<List<Object>> fromSql) {
        List<List<Object>> actual = new ArrayList<>();
        RowType type = query.flow().rowType();
        job.forEach(query.flow(), row -> {
            for (int i = 0; i < type.size(); i++) {
                assertThat(row.get(i) != null || type.field(i).nullable())
                        .as("%s is required in %s", type.field(i), query.sql())
                        .isTrue();
            }
            actual.add(row.values().stream().map(DifferentialTest::plain).toList());
        });
        List<List<Object>> expected = new ArrayList<>(fromSql);
        if (!query.sorted()) {
            actual.sort(Comparator.comparing(DifferentialTest::sortKey));
            expected.sort(Comparator.comparing(DifferentialTest::sortKey));
        }
        assertThat(actual.size()).as(query.sql()).isEqualTo(expected.size());
        for (int row = 0; row < actual.size(); row++) {
            for (int i = 0; i < type.size(); i++) {
                Object ours = actual.get(row).get(i);
                Object theirs = expected.get(row).get(i);
                if (!Objects.equals(ours, theirs)) {
                    String where = "row " + actual.get(row) + " against " + expected.get(row) + " of " + query.sql();
                    assertThat(ours instanceof Number && theirs instanceof Double)
                            .as(where)
                            .isTrue();
                    assertThat(((Number) ours).doubleValue())
                            .as(where)
                            .isCloseTo((Double) theirs, within(1e-6 + Math.abs((Double) theirs) * 1e-9));
                }
            }
        }
    }

    private static String sortKey(List<Object> row) {
        return row.stream().map(value -> value + "\0").collect(Collectors.joining());
    }
}
