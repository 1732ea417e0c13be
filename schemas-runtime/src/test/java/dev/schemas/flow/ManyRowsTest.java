package dev.schemas.flow;

import static dev.schemas.Exprs.col;
import static dev.schemas.Exprs.count;
import static dev.schemas.Exprs.denseRank;
import static dev.schemas.Exprs.partitionBy;
import static dev.schemas.Exprs.rank;
import static dev.schemas.Exprs.rowNumber;
import static dev.schemas.Exprs.using;
import static dev.schemas.Exprs.when;
import static dev.schemas.Exprs.window;
import static org.assertj.core.api.Assertions.assertThat;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.Row;
import dev.schemas.Table;
import dev.schemas.expr.Window;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Scalar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways that steps take only on many rows or many groups, against DuckDB. */
class ManyRowsTest {
    @TempDir
    static Path folder;

    private static Connection duckDb;
    private static Table<Row> t;

    @BeforeAll
    static void makeRows() throws SQLException {
        duckDb = DriverManager.getConnection("jdbc:duckdb:");
        execute("""
                create macro pick(i, seed, n) as (hash(hash(i) + hash(seed)::hugeint) % n::ubigint)::bigint;
                create table t as select i as id, pick(i, 1, 3) as few, nullif(pick(i, 2, 5000), 7) as many,
                  nullif(pick(i, 3, 2000) - 1000, 5) as n, nullif(pick(i, 4, 900) - 450, 9) / 4 as x,
                  'w' || nullif(pick(i, 5, 90), 1) || ' and so on ' || pick(i, 6, 40) as word,
                  ((pick(i, 7, 4000) - 2000) || repeat('0', pick(i, 8, 2) * 22))::decimal(30, 0) as wide
                from range(270000) r(i)
                """);
        Path file = folder.resolve("t.csv");
        execute("copy t to '" + file + "'");
        t = Flow.read(
                        file,
                        Fixtures.type(
                                "id",
                                Scalar.INT64,
                                "few",
                                Scalar.INT64,
                                "many?",
                                Scalar.INT64,
                                "n?",
                                Scalar.INT64,
                                "x?",
                                Scalar.FLOAT64,
                                "word?",
                                Scalar.TEXT,
                                "wide",
                                new DecimalType(30, 0)))
                .collect();
    }

    @AfterAll
    static void close() throws SQLException {
        duckDb.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"n", "x", "word", "wide"})
    void theFirstRowsOfEachGroupAreFoundAmongTiesAndNulls(String key) throws Exception {
        assertSame(
                t.sortBy(col(key).desc()).groupBy("many").head(3).select("id"),
                "select id from t qualify row_number() over (partition by many order by " + key
                        + " desc nulls last, id) <= 3");
        assertSame(
                t.filter(rank().over(partitionBy(col("few")).orderBy(col(key))).lt(200))
                        .select("id"),
                "select id from t qualify rank() over (partition by few order by " + key + ") < 200");
        assertSame(
                t.select(
                                col("id"),
                                rowNumber()
                                        .over(partitionBy(col("many")).orderBy(col(key)))
                                        .as("r"))
                        .filter(col("r").eq(54)),
                "select id, row_number() over (partition by many order by " + key + ", id) as r from t qualify r = 54");
        assertSame(
                t.sortBy(col(key), col("id").desc()).limit(700).select("id"),
                "select id from t order by " + key + ", id desc limit 700");
    }

    @Test
    void rowsAreKeptWhereMoreThanTheFirstMatter() throws Exception {
        Window window = partitionBy(col("many")).orderBy(col("few"));
        assertSame(
                t.filter(denseRank().over(window).le(2)).select("id"),
                "select id from t qualify dense_rank() over (partition by many order by few) <= 2");
        assertSame(
                t.filter(rowNumber().over(window).ne(2)).select("id"),
                "select id from t qualify row_number() over (partition by many order by few, id) <> 2");
        Flow<Row> sorted = t.sortBy("n");
        assertSame(
                sorted.groupBy("few").head(1).select("id").union(sorted.select("id")),
                "(select id from t qualify row_number() over (partition by few order by n, id) = 1) union all select id from t");
    }

    @ParameterizedTest
    @ValueSource(strings = {"few", "many", "id", ""})
    void windowsAreRightWhateverTheNumberOfPartitions(String key) throws Exception {
        Window all = key.isEmpty() ? window() : partitionBy(col(key));
        Window ordered = all.orderBy(col("n"), col("id"));
        assertSame(
                t.select(
                        col("id"),
                        col("n").sum().over(ordered.running()).as("a"),
                        col("x").max().over(ordered.running()).as("b"),
                        col("word").count().over(ordered.running()).as("c"),
                        col("word").lag(2).over(ordered).as("d"),
                        col("x").min().over(all).as("e"),
                        rank().over(all.orderBy(col("x"))).as("f"),
                        col("n").sum().over(ordered.moving(3)).as("g")),
                """
                select id, sum(n) over o, max(x) over o, count(word) over o, lag(word, 2) over o, min(x) over (KEY),
                  rank() over (KEY order by x), sum(n) over (o rows 2 preceding) from t window o as (KEY order by n, id)
                """.replace("KEY", key.isEmpty() ? "" : "partition by " + key));
    }

    @Test
    void textFromManyDictionariesSortsAndJoinsByItsValue() throws Exception {
        Flow<Row> labelled = t.select(
                col("id"),
                when(col("n").gt(600), "b")
                        .when(col("n").gt(0), "a")
                        .when(col("n").gt(-600), "b")
                        .otherwise(null)
                        .as("label"));
        String sql =
                "select id, case when n > 600 then 'b' when n > 0 then 'a' when n > -600 then 'b' end as label from t";
        assertSame(
                labelled.sortBy(col("label").desc()).add("place", rowNumber()),
                "select *, row_number() over (order by label desc nulls last, id) from (" + sql + ")");
        assertSame(t.select("id").join(labelled, using("id")), sql);
    }

    @Test
    void groupsThatOnlySomeThreadsHaveSeenComeOutOnce() throws Exception {
        assertSame(
                t.groupBy("word", "few", "n")
                        .aggregate(
                                count().as("c"),
                                col("id").sum().as("s"),
                                col("wide").max().as("m")),
                "select word, few, n, count(*), sum(id), max(wide) from t group by all");
        assertSame(
                t.groupBy("many")
                        .aggregate(
                                col("word").min().as("a"),
                                col("word").max().as("b"),
                                col("x").median().as("c"),
                                col("n").countDistinct().as("d")),
                "select many, min(word), max(word), median(x), count(distinct n) from t group by all");
        assertSame(
                t.groupBy("few")
                        .aggregate(
                                col("id").median().as("a"),
                                col("n").quantile(0.25).as("b"),
                                col("x").quantile(1).as("c")),
                "select few, median(id), quantile_cont(n, 0.25), max(x) from t group by all");
    }

    private static void assertSame(Flow<?> flow, String sql) throws SQLException, IOException {
        execute("create or replace table expected as " + sql);
        for (int threads : List.of(2, 5)) {
            Path file = folder.resolve("ours.csv");
            Job.create().threads(threads).write(flow, file).run();
            execute("create or replace table ours as from expected limit 0; copy ours from '" + file + "' (header)");
            Files.delete(file);
            try (Statement statement = duckDb.createStatement();
                    var differences = statement.executeQuery(
                            "select count(*), (select count(*) from ours) from"
                                    + " ((from ours except all from expected) union all (from expected except all from ours))")) {
                differences.next();
                assertThat(differences.getLong(1)).as(sql).isZero();
                assertThat(differences.getLong(2)).as(sql).isPositive();
            }
        }
    }

    private static void execute(String sql) throws SQLException {
        try (Statement statement = duckDb.createStatement()) {
            statement.execute(sql);
        }
    }
}
