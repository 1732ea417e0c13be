package dev.schemas.benchmarks.survey;

import static dev.schemas.Exprs.col;
import static dev.schemas.Exprs.concat;
import static dev.schemas.Exprs.count;
import static dev.schemas.Exprs.partitionBy;
import static dev.schemas.Exprs.rank;
import static dev.schemas.Exprs.using;
import static dev.schemas.Exprs.when;

import dev.schemas.Fields;
import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.Table;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** Steps and functions, from a table in memory to another. */
final class StepCells {
    private StepCells() {}

    /** Makes DuckDB's table {@code t}, and returns its rows. */
    static Flow<Visit> records(Bench bench) throws SQLException {
        visits(bench);
        return Flow.read(bench.path("t.parquet"), VisitSchema.VISIT);
    }

    private static Table<Row> visits(Bench bench) throws SQLException {
        long rows = Math.max(10, bench.rows / 2);
        return bench.table("t", """
                select i as id, pick(i, 1, 200000) as customer, 'c' || pick(i, 2, 8) as country,
                  'user.' || pick(i, 3, 1000000) || '@mail' || pick(i, 4, 50) || '.example' as email,
                  case when pick(i, 5, 2) = 0 then 0 else pick(i, 6, 1000000) end as skewed,
                  (pick(i, 7, 100000) / 100)::decimal(12, 2) as price, pick(i, 8, 1000000) / 7 as weight,
                  timestamp '2020-01-01' + to_seconds(pick(i, 9, 99999999)) as moment, range(pick(i, 10, 4)) as tags
                from range(ROWS) t(i)
                """.replace("ROWS", Long.toString(rows)));
    }

    static List<Cell> all(Bench bench) throws SQLException {
        Table<Row> t = visits(bench);
        StreamPeers streams = new StreamPeers(Flow.read(bench.path("t.parquet"), VisitSchema.VISIT));
        return steps(bench, t).stream()
                .map(cell -> cell.beside(streams.of(cell.name())))
                .toList();
    }

    private static List<Cell> steps(Bench bench, Table<Row> t) throws SQLException {
        Table<Row> users = bench.table(
                "users", "select email, min(id) as first_id from t where id % 4 = 0 group by email order by first_id");
        return List.of(
                Cell.of(
                        "filter",
                        () -> t.filter(col("price").gt(500).and(col("country").in("c1", "c2"))),
                        "from t where price > 500 and country in ('c1', 'c2')"),
                Cell.of(
                        "decimal arithmetic",
                        () -> t.select(col("price")
                                .times(new BigDecimal("1.19"))
                                .plus(col("customer"))
                                .round(2)
                                .as("x")),
                        "select round(price * 1.19 + customer, 2) from t"),
                Cell.of(
                        "when",
                        () -> t.select(when(col("weight").lt(100), "light")
                                .when(col("weight").lt(70000), "medium")
                                .otherwise("heavy")
                                .as("x")),
                        "select case when weight < 100 then 'light' when weight < 70000 then 'medium' else 'heavy' end from t"),
                Cell.of(
                        "upper and concat",
                        () -> t.select(concat(col("email").upper(), "/", col("customer"))
                                .as("x")),
                        "select upper(email) || '/' || customer from t"),
                Cell.of(
                        "like",
                        () -> t.filter(col("email").like("%77%@mail1_.%")).select("id"),
                        "select id from t where email like '%77%@mail1_.%'"),
                Cell.of(
                        "regular expression",
                        () -> t.select(
                                col("email").extract("@([a-z0-9]+)\\.", 1).as("x")),
                        "select regexp_extract(email, '@([a-z0-9]+)\\.', 1) from t"),
                Cell.of(
                        "split",
                        () -> t.select(col("email").split("@").as("x")),
                        "select string_split(email, '@') from t"),
                Cell.of(
                        "date parts",
                        () -> t.select(
                                col("moment").year().as("x"),
                                col("moment").truncatedTo(ChronoUnit.MONTHS).as("y")),
                        "select year(moment), date_trunc('month', moment) from t"),
                Cell.of(
                        "date format",
                        () -> t.select(col("moment").format("dd.MM.yyyy HH:mm").as("x")),
                        "select strftime(moment, '%d.%m.%Y %H:%M') from t"),
                Cell.of("explode", () -> t.select("id", "tags").explode("tags"), "select id, unnest(tags) from t"),
                Cell.of(
                        "unpivot",
                        () -> t.select("id", "customer", "skewed")
                                .unpivot(Fields.of("customer", "skewed"), "name", "value"),
                        "from (unpivot (select id, customer, skewed from t) on customer, skewed)"),
                Cell.of(
                        "pivot",
                        () -> t.groupBy("customer")
                                .pivot("country", "c0", "c1", "c2")
                                .others("other")
                                .aggregate(col("price").sum()),
                        "select customer, sum(price) filter (country = 'c0'), sum(price) filter (country = 'c1'),"
                                + " sum(price) filter (country = 'c2'), sum(price) filter (country > 'c2') from t group by 1"),
                Cell.of(
                        "group by text",
                        () -> t.groupBy("email")
                                .aggregate(count().as("n"), col("price").sum().as("total")),
                        "select email, count(*), sum(price) from t group by 1"),
                Cell.of(
                        "group by a skewed key",
                        () -> t.groupBy("skewed")
                                .aggregate(
                                        col("weight").mean().as("mean"),
                                        col("email").max().as("last")),
                        "select skewed, avg(weight), max(email) from t group by 1"),
                Cell.of(
                        "count distinct",
                        () -> t.groupBy("country")
                                .aggregate(col("customer").countDistinct().as("n")),
                        "select country, count(distinct customer) from t group by 1"),
                Cell.of(
                        "distinct",
                        () -> t.select("customer", "country").distinct(),
                        "select distinct customer, country from t"),
                Cell.of(
                        "first row of each key",
                        () -> t.remove("tags").distinct("customer"),
                        "select distinct on (customer) * exclude tags from t order by id"),
                Cell.of(
                        "join on text",
                        () -> t.select("email", "id").leftJoin(users, using("email")),
                        "select email, id, first_id from t left join users using (email)"),
                Cell.of(
                                "sort by text",
                                () -> t.remove("tags").sortBy("email", "id"),
                                "select * exclude tags from t order by email, id")
                        .inOrder(),
                Cell.of(
                                "sort by time",
                                () -> t.remove("tags").sortBy("moment", "id"),
                                "select * exclude tags from t order by moment, id")
                        .inOrder(),
                Cell.of(
                                "top 100",
                                () -> t.sortBy(col("weight").desc(), col("id")).limit(100),
                                "from t order by weight desc, id limit 100")
                        .inOrder(),
                Cell.of(
                        "running sum",
                        () -> t.select(
                                col("id"),
                                col("price")
                                        .sum()
                                        .over(partitionBy(col("customer"))
                                                .orderBy(col("id"))
                                                .running())
                                        .as("x")),
                        "select id, sum(price) over (partition by customer order by id rows unbounded preceding) from t"),
                Cell.of(
                        "rank",
                        () -> t.select(
                                col("id"),
                                rank().over(partitionBy(col("country")).orderBy(col("price")))
                                        .as("x")),
                        "select id, rank() over (partition by country order by price) from t"));
    }
}
