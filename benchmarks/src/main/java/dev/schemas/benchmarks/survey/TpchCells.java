package dev.schemas.benchmarks.survey;

import static dev.schemas.Exprs.col;
import static dev.schemas.Exprs.count;
import static dev.schemas.Exprs.value;

import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.expr.Col;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Collectors;

/** TPC-H's queries 1, 3, 5 and 6 from Parquet. Ten million rows stand for scale 1. These are not audited results. */
final class TpchCells {
    private static final Col REVENUE = col("l_extendedprice").times(value(1).minus(col("l_discount")));
    private static final LocalDate START = LocalDate.of(1994, 1, 1);
    private static final LocalDate END = LocalDate.of(1994, 12, 31);

    private final Bench bench;

    private TpchCells(Bench bench) {
        this.bench = bench;
    }

    static List<Cell> all(Bench bench) throws IOException, SQLException {
        TpchCells tpch = new TpchCells(bench);
        for (String table : List.of("lineitem", "orders", "customer", "supplier", "nation", "region")) {
            tpch.generate(TpchTable.getTable(table));
        }
        return List.of(
                Cell.of("query 1", tpch::pricingSummary, """
                        select l_returnflag, l_linestatus, sum(l_quantity), sum(l_extendedprice),
                          sum(l_extendedprice * (1 - l_discount)), sum(l_extendedprice * (1 - l_discount) * (1 + l_tax)),
                          avg(l_quantity)::decimal(18, 6), avg(l_extendedprice)::decimal(18, 6),
                          avg(l_discount)::decimal(18, 6), count(*)
                        from lineitem where l_shipdate <= date '1998-09-02' group by all order by 1, 2
                        """).inOrder(),
                Cell.of("query 3", tpch::shippingPriority, """
                        select l_orderkey, o_orderdate, o_shippriority, sum(l_extendedprice * (1 - l_discount)) as revenue
                        from customer join orders on c_custkey = o_custkey join lineitem on l_orderkey = o_orderkey
                        where c_mktsegment = 'BUILDING' and o_orderdate < date '1995-03-15' and l_shipdate > date '1995-03-15'
                        group by all order by revenue desc, o_orderdate limit 10
                        """).inOrder(),
                Cell.of("query 5", tpch::localSupplierVolume, """
                        select n_name, sum(l_extendedprice * (1 - l_discount)) as revenue
                        from customer join orders on c_custkey = o_custkey join lineitem on l_orderkey = o_orderkey
                          join supplier on l_suppkey = s_suppkey and c_nationkey = s_nationkey
                          join nation on s_nationkey = n_nationkey join region on n_regionkey = r_regionkey
                        where r_name = 'ASIA' and o_orderdate between date '1994-01-01' and date '1994-12-31'
                        group by all order by revenue desc
                        """).inOrder(),
                Cell.of("query 6", tpch::revenueChange, """
                        select sum(l_extendedprice * l_discount) from lineitem
                        where l_shipdate between date '1994-01-01' and date '1994-12-31'
                          and l_discount between 0.05 and 0.07 and l_quantity < 24
                        """));
    }

    private Flow<?> pricingSummary() {
        return read("lineitem")
                .filter(col("l_shipdate").le(LocalDate.of(1998, 9, 2)))
                .groupBy("l_returnflag", "l_linestatus")
                .aggregate(
                        col("l_quantity").sum().as("sum_qty"),
                        col("l_extendedprice").sum().as("sum_base_price"),
                        REVENUE.sum().as("sum_disc_price"),
                        REVENUE.times(col("l_tax").plus(1)).sum().as("sum_charge"),
                        col("l_quantity").mean().as("avg_qty"),
                        col("l_extendedprice").mean().as("avg_price"),
                        col("l_discount").mean().as("avg_disc"),
                        count().as("count_order"))
                .sortBy("l_returnflag", "l_linestatus");
    }

    private Flow<?> shippingPriority() {
        LocalDate day = LocalDate.of(1995, 3, 15);
        Flow<Row> orders = read("orders")
                .filter(col("o_orderdate").lt(day))
                .join(
                        read("customer").filter(col("c_mktsegment").eq("BUILDING")),
                        col("o_custkey").eq(col("c_custkey")));
        return read("lineitem")
                .filter(col("l_shipdate").gt(day))
                .join(orders, col("l_orderkey").eq(col("o_orderkey")))
                .groupBy("l_orderkey", "o_orderdate", "o_shippriority")
                .aggregate(REVENUE.sum().as("revenue"))
                .sortBy(col("revenue").desc(), col("o_orderdate"))
                .limit(10);
    }

    private Flow<?> localSupplierVolume() {
        Flow<Row> nations = read("nation")
                .join(
                        read("region").filter(col("r_name").eq("ASIA")),
                        col("n_regionkey").eq(col("r_regionkey")));
        Flow<Row> customers = read("customer").join(nations, col("c_nationkey").eq(col("n_nationkey")));
        Flow<Row> orders = read("orders")
                .filter(col("o_orderdate").between(START, END))
                .join(customers, col("o_custkey").eq(col("c_custkey")));
        return read("lineitem")
                .join(orders, col("l_orderkey").eq(col("o_orderkey")))
                .join(
                        read("supplier"),
                        col("l_suppkey")
                                .eq(col("s_suppkey"))
                                .and(col("c_nationkey").eq(col("s_nationkey"))))
                .groupBy("n_name")
                .aggregate(REVENUE.sum().as("revenue"))
                .sortBy(col("revenue").desc());
    }

    private Flow<?> revenueChange() {
        return read("lineitem")
                .filter(col("l_shipdate")
                        .between(START, END)
                        .and(col("l_discount").between(new BigDecimal("0.05"), new BigDecimal("0.07")))
                        .and(col("l_quantity").lt(24)))
                .aggregate(col("l_extendedprice").times(col("l_discount")).sum().as("revenue"));
    }

    private Flow<Row> read(String table) {
        return Flow.read(bench.path(table + ".parquet"));
    }

    private void generate(TpchTable<?> table) throws IOException, SQLException {
        String name = table.getTableName();
        Path text = bench.path(name + ".tbl");
        if (!Files.exists(bench.path(name + ".parquet"))) {
            try (Writer out = Files.newBufferedWriter(text)) {
                for (TpchEntity row : table.createGenerator(Math.max(0.01, (double) bench.rows / 1e7), 1, 1)) {
                    out.append(row.toLine()).append('\n');
                }
            }
        }
        String columns = table.getColumns().stream()
                .map(column -> column.getColumnName() + ": '" + typeOf(column) + "'")
                .collect(Collectors.joining(", "));
        Path file = bench.file(
                name + ".parquet",
                "select * exclude rest from read_csv(" + Bench.literal(text)
                        + ", delim = '|', header = false, columns = {" + columns + ", rest: 'text'})",
                "");
        Files.deleteIfExists(text);
        bench.execute("create view " + name + " as from " + Bench.literal(file));
    }

    private static String typeOf(TpchColumn<?> column) {
        return switch (column.getType().getBase()) {
            case IDENTIFIER -> "bigint";
            case INTEGER -> "int";
            case DATE -> "date";
            case DOUBLE -> "decimal(15, 2)";
            case VARCHAR -> "text";
        };
    }
}
