package dev.schemas.benchmarks.survey;

import static dev.schemas.Exprs.col;
import static dev.schemas.Exprs.count;
import static dev.schemas.Exprs.using;

import dev.schemas.Row;
import dev.schemas.Table;
import dev.schemas.expr.Col;
import java.sql.SQLException;
import java.util.List;

/** The questions of H2O's db-benchmark, on tables in memory of its shapes: unsorted, no nulls, 100 small groups. */
final class H2oCells {
    private H2oCells() {}

    static List<Cell> groups(Bench bench) throws SQLException {
        Table<Row> g = bench.table("g", """
                select printf('id%03d', 1 + pick(i, 1, 100)) as id1, printf('id%03d', 1 + pick(i, 2, 100)) as id2,
                  printf('id%010d', 1 + pick(i, 3, MANY)) as id3, 1 + pick(i, 4, 100)::int as id4,
                  1 + pick(i, 5, 100)::int as id5, 1 + pick(i, 6, MANY)::int as id6, 1 + pick(i, 7, 5)::int as v1,
                  1 + pick(i, 8, 15)::int as v2, pick(i, 9, 100000000) / 1000000 as v3
                from range(ROWS) t(i)
                """.replace("MANY", Long.toString(Math.max(1, bench.rows / 100)))
                .replace("ROWS", Long.toString(bench.rows)));
        Col v1 = col("v1");
        Col v2 = col("v2");
        Col v3 = col("v3");
        Col covariance = v1.times(v2).sum().minus(v1.sum().times(v2.mean())).dividedBy(count().minus(1));
        return List.of(
                Cell.of(
                        "group 1",
                        () -> g.groupBy("id1").aggregate(v1.sum().as("v1")),
                        "select id1, sum(v1) from g group by all"),
                Cell.of(
                        "group 2",
                        () -> g.groupBy("id1", "id2").aggregate(v1.sum().as("v1")),
                        "select id1, id2, sum(v1) from g group by all"),
                Cell.of(
                        "group 3",
                        () -> g.groupBy("id3")
                                .aggregate(v1.sum().as("v1"), v3.mean().as("v3")),
                        "select id3, sum(v1), avg(v3) from g group by all"),
                Cell.of(
                        "group 4",
                        () -> g.groupBy("id4")
                                .aggregate(
                                        v1.mean().as("v1"),
                                        v2.mean().as("v2"),
                                        v3.mean().as("v3")),
                        "select id4, avg(v1), avg(v2), avg(v3) from g group by all"),
                Cell.of(
                        "group 5",
                        () -> g.groupBy("id6")
                                .aggregate(
                                        v1.sum().as("v1"),
                                        v2.sum().as("v2"),
                                        v3.sum().as("v3")),
                        "select id6, sum(v1), sum(v2), sum(v3) from g group by all"),
                Cell.of(
                        "group 6",
                        () -> g.groupBy("id4", "id5")
                                .aggregate(
                                        v3.median().as("median"),
                                        v3.standardDeviation().as("sd")),
                        "select id4, id5, median(v3), stddev(v3) from g group by all"),
                Cell.of(
                        "group 7",
                        () -> g.groupBy("id3")
                                .aggregate(v1.max().minus(v2.min()).as("range")),
                        "select id3, max(v1) - min(v2) from g group by all"),
                Cell.of(
                        "group 8",
                        () -> g.select("id6", "v3")
                                .sortBy(v3.desc())
                                .groupBy("id6")
                                .head(2),
                        "select id6, v3 from g qualify row_number() over (partition by id6 order by v3 desc) <= 2"),
                Cell.of(
                        "group 9",
                        () -> g.groupBy("id2", "id4")
                                .aggregate(covariance
                                        .times(covariance)
                                        .dividedBy(v1.variance().times(v2.variance()))
                                        .as("r2")),
                        "select id2, id4, pow(corr(v1, v2), 2) from g group by all"),
                Cell.of(
                        "group 10",
                        () -> g.groupBy("id1", "id2", "id3", "id4", "id5", "id6")
                                .aggregate(v3.sum().as("v3"), count().as("n")),
                        "select id1, id2, id3, id4, id5, id6, sum(v3), count(*) from g group by all"));
    }

    /** Nine in ten keys of each right table match, and each is there once. */
    static List<Cell> joins(Bench bench) throws SQLException {
        long few = Math.max(10, bench.rows / 1_000_000);
        long some = Math.max(10, bench.rows / 1_000);
        String id1 = "pick(i, 1, " + few + ")::int as id1";
        String id2 = "pick(i, 2, " + some + ")::int as id2";
        String texts = "'id' || id1 as id4, 'id' || id2 as id5";
        Table<Row> x = bench.table(
                "x",
                shuffled(bench.rows, id1 + ", " + id2 + ", i::int as id3, " + texts + ", 'id' || id3 as id6", "v1"));
        Table<Row> small = bench.table("small", shuffled(few, key(few, "id1") + ", 'id' || id1 as id4", "v2"));
        Table<Row> medium = bench.table("medium", shuffled(some, id1 + ", " + key(some, "id2") + ", " + texts, "v2"));
        Table<Row> big = bench.table(
                "big",
                shuffled(
                        bench.rows,
                        id1 + ", " + id2 + ", " + key(bench.rows, "id3") + ", " + texts + ", 'id' || id3 as id6",
                        "v2"));
        return List.of(
                Cell.of("join 1", () -> x.join(small, using("id1").suffix("_r")), "from x join small using (id1)"),
                Cell.of("join 2", () -> x.join(medium, using("id2").suffix("_r")), "from x join medium using (id2)"),
                Cell.of(
                        "join 3",
                        () -> x.leftJoin(medium, using("id2").suffix("_r")),
                        "from x left join medium using (id2)"),
                Cell.of("join 4", () -> x.join(medium, using("id5").suffix("_r")), "from x join medium using (id5)"),
                Cell.of("join 5", () -> x.join(big, using("id3").suffix("_r")), "from x join big using (id3)"));
    }

    private static String key(long rows, String name) {
        return "(i + " + rows / 10 + ")::int as " + name;
    }

    private static String shuffled(long rows, String keys, String value) {
        return "select " + keys + ", pick(i, 3, 100000000) / 1000000 as " + value + " from range(" + rows
                + ") t(i) order by hash(i, '" + value + "')";
    }
}
