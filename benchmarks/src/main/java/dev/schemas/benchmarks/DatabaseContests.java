package dev.schemas.benchmarks;

import static dev.schemas.benchmarks.OrderSchema.ORDER;

import dev.schemas.Flow;
import dev.schemas.benchmarks.Contest.Entry;
import dev.schemas.jdbc.Jdbc;
import java.nio.file.Path;
import java.util.List;

/** Loading and reading PostgreSQL, if SCHEMAS_TEST_POSTGRESQL holds a server's URL. A load starts by making its table. */
final class DatabaseContests {
    private DatabaseContests() {}

    private interface Work {
        void run() throws Exception;
    }

    static List<Contest> all() {
        String url = System.getenv("SCHEMAS_TEST_POSTGRESQL");
        if (url == null) {
            return List.of();
        }
        PostgresPeer peer = new PostgresPeer(url);
        Contest.Reading<Order> ours = (data, action) ->
                Flow.read(Jdbc.table(url, PostgresPeer.TABLE), ORDER).forEach(action);
        return List.of(
                new Contest(
                        "records-to-postgresql",
                        2,
                        Data::checksumOfOrders,
                        new Entry("Schemas", data -> {
                            List<Order> orders = data.orders();
                            return loading(
                                    peer,
                                    data,
                                    () -> Flow.of(ORDER, orders).write(Jdbc.table(url, PostgresPeer.TABLE)));
                        }),
                        new Entry("rewritten batches", data -> {
                            List<Order> orders = data.orders();
                            return loading(peer, data, () -> peer.insert(orders));
                        }),
                        new Entry("psql \\copy, from a file", data -> {
                            Path file = data.folder().resolve("orders.copy");
                            peer.fill(data);
                            peer.copy("to", file, "");
                            return loading(peer, data, () -> peer.copy("from", file, ""));
                        })),
                new Contest(
                        "postgresql-to-records",
                        1,
                        data -> data.orders().stream()
                                .mapToLong(Order::checksum)
                                .sum(),
                        reading("Schemas", peer, ours),
                        reading("a loop by hand", peer, (data, action) -> peer.read("", action))));
    }

    private static Contest.Timed loading(PostgresPeer peer, Data data, Work load) {
        return () -> {
            peer.create();
            load.run();
            return () -> {
                long checksum = Contest.<Order>checksumOf(
                        data, Order::checksum, (same, action) -> peer.read(" ORDER BY id", action));
                peer.drop();
                return checksum;
            };
        };
    }

    private static Entry reading(String library, PostgresPeer peer, Contest.Reading<Order> reading) {
        return new Entry(library, data -> {
            peer.fill(data);
            return () -> {
                // A table's rows come in no fixed order.
                long[] sum = {0};
                reading.read(data, order -> sum[0] += order.checksum());
                return () -> {
                    peer.drop();
                    return sum[0];
                };
            };
        });
    }
}
