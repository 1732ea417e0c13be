package dev.schemas.benchmarks;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The seeded inputs, and the folder that holds their files. The files are written by peers, never by this library.
 *
 * @param rows the number of orders; there are a third as many baskets
 */
record Data(Path folder, int rows) implements Closeable {
    private static final int CUSTOMERS = 200_000;
    private static final String[] COUNTRIES = "DE FR IT ES PL NL BE SE AT DK FI IE PT CZ NO CH".split(" ", -1);
    private static final String[] NOTES = {
        "gift", "leave at the door", "call first, then ring", "the \"blue\" one", "zerbrechlich, bitte prüfen"
    };

    /** Makes the files in a temporary folder, which closing deletes. */
    static Data write(int rows) throws IOException {
        Data data = new Data(Files.createTempDirectory("schemas-benchmarks"), rows);
        data.write();
        return data;
    }

    @Override
    public void close() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                Files.delete(file);
            }
        }
        Files.delete(folder);
    }

    private void write() throws IOException {
        List<Order> orders = orders();
        FastCsvPeer.write(orders, csv());
        FastCsvPeer.writePlain(orders, plainCsv());
        JacksonPeer.write(orders, json());
        ParquetAvroPeer.write(orders::forEach, parquet());
        CarpetPeer.write(baskets(), Basket.class, nestedParquet());
    }

    Path csv() {
        return folder.resolve("orders.csv");
    }

    Path plainCsv() {
        return folder.resolve("plain.csv");
    }

    Path json() {
        return folder.resolve("orders.jsonl");
    }

    Path parquet() {
        return folder.resolve("orders.parquet");
    }

    Path nestedParquet() {
        return folder.resolve("baskets.parquet");
    }

    Path output(String extension) {
        return folder.resolve("output." + extension);
    }

    List<Path> outputs() {
        return Stream.of("csv", "jsonl", "parquet", "xlsx", "xml")
                .map(this::output)
                .toList();
    }

    long checksumOfOrders() {
        return Checksum.of(orders(), Order::checksum);
    }

    long checksumOfBaskets() {
        return Checksum.of(baskets(), Basket::checksum);
    }

    List<Order> orders() {
        SplittableRandom random = new SplittableRandom(1);
        String[] cities = names(random, 20_000);
        List<Order> orders = new ArrayList<>(rows);
        for (int i = 0; i < rows; i++) {
            orders.add(new Order(
                    1_000_000L + i,
                    Instant.ofEpochSecond(1_700_000_000L + random.nextInt(31_536_000)),
                    random.nextInt(CUSTOMERS),
                    COUNTRIES[random.nextInt(COUNTRIES.length)],
                    cities[random.nextInt(cities.length)],
                    random.nextInt(10) == 0 ? null : 1 + random.nextInt(50),
                    random.nextInt(100_000) / 100.0,
                    random.nextBoolean(),
                    random.nextInt(3) == 0 ? NOTES[random.nextInt(NOTES.length)] : null));
        }
        return orders;
    }

    List<Customer> customers() {
        SplittableRandom random = new SplittableRandom(2);
        String[] segments = names(random, 12);
        return IntStream.range(0, CUSTOMERS)
                .mapToObj(number ->
                        new Customer(number, segments[random.nextInt(segments.length)], random.nextInt(30) / 100.0))
                .toList();
    }

    List<Basket> baskets() {
        SplittableRandom random = new SplittableRandom(3);
        String[] names = names(random, 5_000);
        List<Basket> baskets = new ArrayList<>();
        for (int i = 0; i < rows / 3; i++) {
            List<Basket.Item> items = Stream.generate(() -> new Basket.Item(
                            names[random.nextInt(names.length)], 1 + random.nextInt(9), random.nextInt(10_000) / 100.0))
                    .limit(random.nextInt(7))
                    .toList();
            baskets.add(new Basket(
                    i,
                    random.nextInt(8) == 0
                            ? null
                            : new Basket.Address(names[random.nextInt(names.length)], random.nextInt(99_999)),
                    items));
        }
        return baskets;
    }

    private static String[] names(SplittableRandom random, int count) {
        return Stream.generate(() -> random.ints(6 + random.nextInt(10), 'a', 'z' + 1)
                        .mapToObj(Character::toString)
                        .collect(Collectors.joining()))
                .limit(count)
                .toArray(String[]::new);
    }
}
