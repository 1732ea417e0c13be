package dev.schemas.benchmarks;

import static dev.schemas.Exprs.count;
import static dev.schemas.benchmarks.CustomerSchema.CUSTOMER;
import static dev.schemas.benchmarks.OrderSchema.ORDER;

import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.Table;
import dev.schemas.benchmarks.Contest.Entry;
import java.nio.file.Files;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;
import org.dflib.DataFrame;
import org.dflib.Exp;
import org.dflib.Extractor;
import org.dflib.row.RowProxy;
import org.jspecify.annotations.Nullable;

/** Grouping, joining and sorting, each from a library's own table in memory to another. */
final class TableContests {
    private TableContests() {}

    static List<Contest> all() {
        return List.of(group(), join(), sort());
    }

    private static Contest group() {
        return new Contest(
                "group",
                4,
                data -> groupsOf(data.orders().stream()
                        .collect(Collectors.groupingBy(Order::customer, Collectors.summarizingDouble(Order::price)))),
                new Entry("Schemas", data -> {
                    Table<Order> orders = table(data);
                    return () -> {
                        Table<Row> groups = orders.groupBy(ORDER.customer)
                                .aggregate(count().as("n"), ORDER.price.sum().as("total"))
                                .collect();
                        return () -> groups.stream()
                                .mapToLong(
                                        row -> group(row.getLong("customer"), row.getLong("n"), row.getDouble("total")))
                                .sum();
                    };
                }),
                new Entry("parallel streams", data -> {
                    List<Order> orders = data.orders();
                    return () -> {
                        Map<Integer, DoubleSummaryStatistics> groups = orders.parallelStream()
                                .collect(Collectors.groupingBy(
                                        Order::customer, Collectors.summarizingDouble(Order::price)));
                        return () -> groupsOf(groups);
                    };
                }),
                dflib(
                        data -> {
                            DataFrame orders = frame(data);
                            return () -> orders.group("customer")
                                    .agg(
                                            Exp.$col("customer").first(),
                                            Exp.count(),
                                            Exp.$double("price").sum());
                        },
                        row -> group(
                                number(row, 0).longValue(),
                                number(row, 1).longValue(),
                                number(row, 2).doubleValue()),
                        false),
                duckDb(
                        "select customer, count(*), sum(price) from orders group by customer",
                        row -> group(row.getLong(1), row.getLong(2), row.getDouble(3)),
                        false));
    }

    private static long groupsOf(Map<Integer, DoubleSummaryStatistics> groups) {
        return groups.entrySet().stream()
                .mapToLong(group -> group(
                        group.getKey(),
                        group.getValue().getCount(),
                        group.getValue().getSum()))
                .sum();
    }

    private static long group(long key, long count, double total) {
        return Checksum.mix(Checksum.mix(key, count), Math.round(total * 100));
    }

    private static Contest join() {
        return new Contest(
                "join",
                3,
                data -> {
                    List<Customer> customers = data.customers();
                    return data.orders().stream()
                            .mapToLong(order -> pair(
                                    order.id(),
                                    order.city(),
                                    customers.get(order.customer()).segment(),
                                    customers.get(order.customer()).discount()))
                            .sum();
                },
                new Entry("Schemas", data -> {
                    Table<Order> orders = table(data);
                    Table<Customer> customers =
                            Flow.of(CUSTOMER, data.customers()).collect();
                    return () -> {
                        Table<Row> joined = orders.join(customers, ORDER.customer.eq(CUSTOMER.number))
                                .collect();
                        return () -> joined.stream()
                                .mapToLong(row -> pair(
                                        row.getLong("id"),
                                        row.getString("city"),
                                        row.getString("segment"),
                                        row.getDouble("discount")))
                                .sum();
                    };
                }),
                dflib(
                        data -> {
                            DataFrame orders = frame(data);
                            DataFrame customers = DataFrame.byRow(
                                            Extractor.$int(Customer::number),
                                            Extractor.$col(Customer::segment),
                                            Extractor.$double(Customer::discount))
                                    .columnNames("number", "segment", "discount")
                                    .ofIterable(data.customers());
                            return () -> orders.innerJoin(customers)
                                    .on("customer", "number")
                                    .select()
                                    .materialize();
                        },
                        row -> pair(
                                number(row, 0).longValue(),
                                (String) row.get(4),
                                (String) row.get(10),
                                number(row, 11).doubleValue()),
                        false),
                duckDb(
                        "select * from orders join customers on customer = number",
                        row -> pair(row.getLong(1), row.getString(5), row.getString(11), row.getDouble(12)),
                        false));
    }

    private static long pair(long id, @Nullable String city, @Nullable String segment, double discount) {
        return Checksum.mix(
                Checksum.mix(id, Checksum.of(city)), Checksum.of(segment) + Double.doubleToLongBits(discount));
    }

    private static Contest sort() {
        Comparator<Order> order = Comparator.comparing(Order::city).thenComparingDouble(Order::price);
        return new Contest(
                "sort",
                3,
                data -> Checksum.of(data.orders().stream().sorted(order).toList(), TableContests::sortKey),
                new Entry("Schemas", data -> {
                    Table<Order> orders = table(data);
                    return () -> {
                        Table<Order> sorted =
                                orders.sortBy(ORDER.city, ORDER.price).collect();
                        return () -> Checksum.of(sorted.toList(), TableContests::sortKey);
                    };
                }),
                dflib(
                        data -> {
                            DataFrame orders = frame(data);
                            return () -> orders.sort(
                                            Exp.$str("city").asc(),
                                            Exp.$double("price").asc())
                                    .materialize();
                        },
                        row -> sortKey((String) row.get(4), number(row, 6).doubleValue()),
                        true),
                new Entry("parallel streams", data -> {
                    List<Order> orders = data.orders();
                    return () -> {
                        List<Order> sorted =
                                orders.parallelStream().sorted(order).toList();
                        return () -> Checksum.of(sorted, TableContests::sortKey);
                    };
                }),
                duckDb(
                        "select * from orders order by city, price",
                        row -> sortKey(row.getString(5), row.getDouble(7)),
                        true));
    }

    private static long sortKey(Order order) {
        return sortKey(order.city(), order.price());
    }

    private static long sortKey(String city, double price) {
        return Checksum.mix(city.hashCode(), Double.doubleToLongBits(price));
    }

    private static Table<Order> table(Data data) {
        return Flow.read(data.csv(), ORDER).collect();
    }

    private static DataFrame frame(Data data) {
        return DataFrame.byRow(
                        Extractor.$long(Order::id),
                        Extractor.$col(Order::placed),
                        Extractor.$int(Order::customer),
                        Extractor.$col(Order::country),
                        Extractor.$col(Order::city),
                        Extractor.<Order, Object>$col(Order::quantity),
                        Extractor.$double(Order::price),
                        Extractor.$bool(Order::express),
                        Extractor.<Order, Object>$col(Order::note))
                .columnNames(ORDER.rowType().columns().toArray(String[]::new))
                .ofIterable(data.orders());
    }

    private static Number number(RowProxy row, int column) {
        return (Number) row.get(column);
    }

    private static Entry dflib(
            Function<Data, Supplier<DataFrame>> setup, ToLongFunction<RowProxy> checksum, boolean ordered) {
        return new Entry("DFLib", data -> {
            Supplier<DataFrame> job = setup.apply(data);
            return () -> {
                DataFrame result = job.get();
                return () -> ordered
                        ? Checksum.of(result, checksum)
                        : StreamSupport.stream(result.spliterator(), false)
                                .mapToLong(checksum)
                                .sum();
            };
        });
    }

    private interface RowChecksum {
        long of(ResultSet row) throws SQLException;
    }

    private static Entry duckDb(String query, RowChecksum checksum, boolean ordered) {
        return new Entry("DuckDB", data -> {
            DuckDbPeer duckDb = DuckDbPeer.withOrders(data);
            CarpetPeer.write(data.customers(), Customer.class, data.output("parquet"));
            duckDb.execute("create table customers as from " + DuckDbPeer.literal(data.output("parquet")));
            Files.delete(data.output("parquet"));
            return () -> {
                duckDb.execute("create or replace table result as " + query);
                return () -> {
                    Checksum inOrder = new Checksum();
                    LongAdder sum = new LongAdder();
                    duckDb.query("from result", row -> {
                        inOrder.add(checksum.of(row));
                        sum.add(checksum.of(row));
                    });
                    return ordered ? inOrder.value() : sum.sum();
                };
            };
        });
    }
}
