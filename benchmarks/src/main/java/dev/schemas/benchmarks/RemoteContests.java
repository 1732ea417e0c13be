package dev.schemas.benchmarks;

import static dev.schemas.benchmarks.OrderSchema.ORDER;

import dev.schemas.Flow;
import dev.schemas.benchmarks.Contest.Entry;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/**
 * CSV on servers on loopback, beside a loop of each one's own client and FastCSV. S3 takes part if SCHEMAS_TEST_S3 holds
 * the address of a store.
 */
final class RemoteContests {
    private RemoteContests() {}

    private interface Start {
        RemotePeer with(Path file) throws Exception;
    }

    static List<Contest> all() {
        List<Contest> contests = new ArrayList<>(List.of(
                reading("http-to-records", "HttpURLConnection", RemotePeer.Http::new),
                reading("ftp-to-records", "Commons Net", RemotePeer.Ftp::new),
                reading("hdfs-to-records", "Hadoop", file -> new RemotePeer.Hdfs().put(file)),
                writingToHdfs()));
        String endpoint = System.getenv("SCHEMAS_TEST_S3");
        if (endpoint != null) {
            contests.add(reading("s3-to-records", "AWS SDK", file -> new RemotePeer.S3(endpoint).put(file)));
            contests.add(writingToS3(endpoint));
        }
        return contests;
    }

    private static Contest reading(String name, String client, Start start) {
        return new Contest(
                name,
                1,
                Data::checksumOfOrders,
                new Entry("Schemas", data -> {
                    RemotePeer peer = start.with(data.csv());
                    return timed(
                            peer,
                            data,
                            (same, action) -> Flow.read(peer.location(), ORDER).forEach(action));
                }),
                new Entry(client + ", FastCSV", data -> {
                    RemotePeer peer = start.with(data.csv());
                    return timed(peer, data, (same, action) -> peer.read(action));
                }));
    }

    private static Contest.Timed timed(RemotePeer peer, Data data, Contest.Reading<Order> reading) {
        return () -> {
            long checksum = Contest.checksumOf(data, Order::checksum, reading);
            return () -> {
                peer.stop();
                return checksum;
            };
        };
    }

    private static Contest writingToS3(String endpoint) {
        return new Contest(
                "records-to-s3",
                1,
                Data::checksumOfOrders,
                new Entry("Schemas", data -> writing(new RemotePeer.S3(endpoint), data)),
                new Entry("AWS SDK, FastCSV", data -> {
                    RemotePeer.S3 peer = new RemotePeer.S3(endpoint);
                    List<Order> orders = data.orders();
                    return () -> {
                        FastCsvPeer.write(orders, data.output("csv"));
                        peer.put(data.output("csv"));
                        Files.delete(data.output("csv"));
                        return readBack(peer, data);
                    };
                }));
    }

    private static Contest writingToHdfs() {
        return new Contest(
                "records-to-hdfs",
                1,
                Data::checksumOfOrders,
                new Entry("Schemas", data -> writing(new RemotePeer.Hdfs(), data)),
                new Entry("Hadoop, FastCSV", data -> {
                    RemotePeer.Hdfs peer = new RemotePeer.Hdfs();
                    List<Order> orders = data.orders();
                    return () -> {
                        FastCsvPeer.write(orders, peer.create());
                        return readBack(peer, data);
                    };
                }));
    }

    private static Contest.Timed writing(RemotePeer peer, Data data) {
        List<Order> orders = data.orders();
        return () -> {
            Flow.of(ORDER, orders).write(peer.location());
            return readBack(peer, data);
        };
    }

    private static Callable<Long> readBack(RemotePeer peer, Data data) {
        return () ->
                timed(peer, data, (same, action) -> peer.read(action)).run().call();
    }
}
