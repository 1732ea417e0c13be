package dev.schemas.benchmarks;

import static dev.schemas.benchmarks.BasketSchema.BASKET;
import static dev.schemas.benchmarks.OrderSchema.ORDER;
import static dev.schemas.benchmarks.PlainOrderSchema.PLAIN_ORDER;

import dev.schemas.Flow;
import dev.schemas.RecordWriter;
import dev.schemas.benchmarks.Contest.Entry;
import dev.schemas.benchmarks.Contest.Reading;
import dev.schemas.record.RecordSchema;
import java.util.List;
import java.util.function.ToLongFunction;

/** Reading and writing files. What is written is verified by a peer's reader. */
final class FileContests {

    private static final Reading<Order> FROM_PARQUET =
            (data, action) -> ParquetAvroPeer.read(data.output("parquet"), action);
    private static final Reading<Order> FROM_CSV =
            (data, action) -> new DuckDbPeer().read(DuckDbPeer.csv(data.output("csv")), action);
    private static final Reading<Order> FROM_JSON =
            (data, action) -> new DuckDbPeer().read(DuckDbPeer.json(data.output("jsonl")), action);

    private FileContests() {}

    private interface Writing<I> {
        void write(I input, Data data) throws Exception;
    }

    private interface Input<I> {
        I load(Data data) throws Exception;
    }

    static List<Contest> all() {
        return contests().stream()
                .map(contest ->
                        contest.with(List.of(OtherTypes.before(contest.entries().get(0)))))
                .toList();
    }

    private static List<Contest> contests() {
        return List.of(
                new Contest(
                        "csv-to-records",
                        4,
                        Data::checksumOfOrders,
                        orders(
                                "Schemas",
                                (data, action) -> Flow.read(data.csv(), ORDER).forEach(action)),
                        orders("FastCSV", (data, action) -> FastCsvPeer.read(data.csv(), action)),
                        orders("DuckDB", (data, action) -> new DuckDbPeer().read(DuckDbPeer.csv(data.csv()), action))),
                new Contest(
                        "plain-csv-to-records",
                        2,
                        data -> Checksum.of(
                                data.orders(), order -> PlainOrder.of(order).checksum()),
                        Contest.reading(
                                "Schemas",
                                PlainOrder::checksum,
                                (data, action) ->
                                        Flow.read(data.plainCsv(), PLAIN_ORDER).forEach(action)),
                        Contest.reading(
                                "FastCSV",
                                PlainOrder::checksum,
                                (data, action) -> FastCsvPeer.readPlain(data.plainCsv(), action))),
                new Contest(
                                "parquet-to-records",
                                3,
                                Data::checksumOfOrders,
                                orders(
                                        "Schemas",
                                        (data, action) ->
                                                Flow.read(data.parquet(), ORDER).forEach(action)),
                                orders(
                                        "Carpet",
                                        (data, action) -> CarpetPeer.read(data.parquet(), Order.class, action)),
                                orders("parquet-avro", (data, action) -> ParquetAvroPeer.read(data.parquet(), action)),
                                orders(
                                        "DuckDB",
                                        (data, action) ->
                                                new DuckDbPeer().read(DuckDbPeer.literal(data.parquet()), action)))
                        .with(
                                HardwoodPeer.isAvailable()
                                        ? List.of(orders(
                                                HardwoodPeer.NAME,
                                                (data, action) -> HardwoodPeer.read(data.parquet(), action)))
                                        : List.of()),
                new Contest(
                        "records-to-parquet",
                        3,
                        Data::checksumOfOrders,
                        writing(
                                "Schemas",
                                Data::orders,
                                (orders, data) -> Flow.of(ORDER, orders).write(data.output("parquet")),
                                FROM_PARQUET),
                        writing(
                                "Carpet",
                                Data::orders,
                                (orders, data) -> CarpetPeer.write(orders, Order.class, data.output("parquet")),
                                (data, action) -> CarpetPeer.read(data.output("parquet"), Order.class, action)),
                        writing(
                                "parquet-avro",
                                Data::orders,
                                (orders, data) -> ParquetAvroPeer.write(orders::forEach, data.output("parquet")),
                                FROM_PARQUET),
                        copying("parquet", FROM_PARQUET),
                        writing(
                                "Schemas, one at a time",
                                Data::orders,
                                (orders, data) -> writeOneAtATime(ORDER, orders, data),
                                FROM_PARQUET)),
                new Contest(
                        "csv-to-parquet",
                        5,
                        Data::checksumOfOrders,
                        writing(
                                "Schemas",
                                Data::csv,
                                (csv, data) -> Flow.read(csv, ORDER).write(data.output("parquet")),
                                FROM_PARQUET),
                        writing(
                                "FastCSV + parquet-avro",
                                Data::csv,
                                (csv, data) -> ParquetAvroPeer.write(
                                        action -> FastCsvPeer.read(csv, action), data.output("parquet")),
                                FROM_PARQUET),
                        writing(
                                "DuckDB",
                                data -> new DuckDbPeer(),
                                (duckDb, data) -> duckDb.execute("copy (from " + DuckDbPeer.csv(data.csv()) + ") to "
                                        + DuckDbPeer.literal(data.output("parquet"))),
                                FROM_PARQUET)),
                new Contest(
                        "records-to-csv",
                        2,
                        Data::checksumOfOrders,
                        writing(
                                "Schemas",
                                Data::orders,
                                (orders, data) -> Flow.of(ORDER, orders).write(data.output("csv")),
                                FROM_CSV),
                        writing(
                                "FastCSV",
                                Data::orders,
                                (orders, data) -> FastCsvPeer.write(orders, data.output("csv")),
                                FROM_CSV),
                        copying("csv", FROM_CSV)),
                new Contest(
                        "json-to-records",
                        2,
                        Data::checksumOfOrders,
                        orders(
                                "Schemas",
                                (data, action) -> Flow.read(data.json(), ORDER).forEach(action)),
                        orders("Jackson", (data, action) -> JacksonPeer.read(data.json(), action)),
                        orders(
                                "DuckDB",
                                (data, action) -> new DuckDbPeer().read(DuckDbPeer.json(data.json()), action))),
                new Contest(
                        "records-to-json",
                        2,
                        Data::checksumOfOrders,
                        writing(
                                "Schemas",
                                Data::orders,
                                (orders, data) -> Flow.of(ORDER, orders).write(data.output("jsonl")),
                                FROM_JSON),
                        writing(
                                "Jackson",
                                Data::orders,
                                (orders, data) -> JacksonPeer.write(orders, data.output("jsonl")),
                                FROM_JSON),
                        copying("jsonl", FROM_JSON)),
                new Contest(
                        "nested-parquet-to-records",
                        2,
                        Data::checksumOfBaskets,
                        Contest.reading(
                                "Schemas",
                                Basket::checksum,
                                (data, action) ->
                                        Flow.read(data.nestedParquet(), BASKET).forEach(action)),
                        Contest.reading(
                                "Carpet",
                                Basket::checksum,
                                (data, action) -> CarpetPeer.read(data.nestedParquet(), Basket.class, action))),
                new Contest(
                        "nested-records-to-parquet",
                        2,
                        Data::checksumOfBaskets,
                        baskets(
                                "Schemas",
                                (baskets, data) -> Flow.of(BASKET, baskets).write(data.output("parquet"))),
                        baskets(
                                "Carpet",
                                (baskets, data) -> CarpetPeer.write(baskets, Basket.class, data.output("parquet"))),
                        baskets("Schemas, one at a time", (baskets, data) -> writeOneAtATime(BASKET, baskets, data))));
    }

    private static <T> void writeOneAtATime(RecordSchema<T> schema, List<T> records, Data data) {
        try (RecordWriter<T> writer = Flow.writer(data.output("parquet").toString(), schema)) {
            records.forEach(writer::write);
            writer.commit();
        }
    }

    private static Entry orders(String library, Reading<Order> reading) {
        return Contest.reading(library, Order::checksum, reading);
    }

    /** DuckDB has no Java records, so it writes from a table of its own. */
    private static Entry copying(String extension, Reading<Order> readBack) {
        return writing(
                "DuckDB",
                DuckDbPeer::withOrders,
                (duckDb, data) -> duckDb.execute("copy orders to " + DuckDbPeer.literal(data.output(extension))),
                readBack);
    }

    private static <I> Entry writing(String library, Input<I> input, Writing<I> writing, Reading<Order> readBack) {
        return writing(library, input, writing, Order::checksum, readBack);
    }

    private static Entry baskets(String library, Writing<List<Basket>> writing) {
        return writing(
                library,
                Data::baskets,
                writing,
                Basket::checksum,
                (data, action) -> CarpetPeer.read(data.output("parquet"), Basket.class, action));
    }

    private static <I, T> Entry writing(
            String library, Input<I> input, Writing<I> writing, ToLongFunction<T> checksum, Reading<T> readBack) {
        return new Entry(library, data -> {
            I loaded = input.load(data);
            return () -> {
                writing.write(loaded, data);
                return () -> Contest.checksumOf(data, checksum, readBack);
            };
        });
    }
}
