package dev.schemas.benchmarks;

import static dev.schemas.benchmarks.OrderSchema.ORDER;

import dev.schemas.Flow;
import dev.schemas.benchmarks.Contest.Entry;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Workbooks and XML, beside loops by hand. They take a tenth of the orders, since a sheet holds only a million. */
final class OfficeContests {
    private OfficeContests() {}

    private interface Reader {
        void read(Path file, Consumer<Order> action) throws Exception;
    }

    private interface Writer {
        void write(List<Order> orders, Path file) throws Exception;
    }

    static List<Contest> all() {
        return Stream.concat(
                        both("xlsx", "fastexcel", FastExcelPeer::read, FastExcelPeer::write),
                        both("xml", "Woodstox", WoodstoxPeer::read, WoodstoxPeer::write))
                .toList();
    }

    private static Stream<Contest> both(String extension, String library, Reader reader, Writer writer) {
        return Stream.of(
                new Contest(
                        extension + "-to-records",
                        1,
                        OfficeContests::checksum,
                        reading(
                                "Schemas",
                                extension,
                                writer,
                                (file, action) -> Flow.read(file, ORDER).forEach(action)),
                        reading(library, extension, writer, reader)),
                new Contest(
                        "records-to-" + extension,
                        1,
                        OfficeContests::checksum,
                        writing(
                                "Schemas",
                                extension,
                                (orders, file) -> Flow.of(ORDER, orders).write(file),
                                reader),
                        writing(library, extension, writer, reader)));
    }

    private static List<Order> orders(Data data) {
        return new Data(data.folder(), data.rows() / 10).orders();
    }

    private static long checksum(Data data) {
        return Checksum.of(orders(data), Order::checksum);
    }

    private static long checksum(Path file, Reader reader) throws Exception {
        Checksum sum = new Checksum();
        reader.read(file, order -> sum.add(order.checksum()));
        return sum.value();
    }

    private static Entry reading(String library, String extension, Writer peer, Reader reader) {
        return new Entry(library, data -> {
            Path file = data.folder().resolve("orders." + extension);
            if (!Files.exists(file)) {
                peer.write(orders(data), file);
            }
            return () -> {
                long value = checksum(file, reader);
                return () -> value;
            };
        });
    }

    private static Entry writing(String library, String extension, Writer writer, Reader peer) {
        return new Entry(library, data -> {
            List<Order> orders = orders(data);
            return () -> {
                writer.write(orders, data.output(extension));
                return () -> checksum(data.output(extension), peer);
            };
        });
    }
}
