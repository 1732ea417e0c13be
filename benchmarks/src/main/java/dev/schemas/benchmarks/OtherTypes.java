package dev.schemas.benchmarks;

import static dev.schemas.benchmarks.BasketSchema.BASKET;
import static dev.schemas.benchmarks.CustomerSchema.CUSTOMER;
import static dev.schemas.benchmarks.OrderSchema.ORDER;
import static dev.schemas.benchmarks.PlainOrderSchema.PLAIN_ORDER;

import dev.schemas.Flow;
import dev.schemas.record.RecordSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Has a JVM write and read several types of record first, so that call sites see many, as they do in an application. */
final class OtherTypes {
    private static final int ROWS = 150_000;

    private OtherTypes() {}

    static Contest.Entry before(Contest.Entry entry) {
        return new Contest.Entry(entry.library() + ", after other types", data -> {
            Data few = new Data(data.folder(), ROWS);
            roundTrips(few, CUSTOMER, few.customers(), "csv", "jsonl", "parquet");
            roundTrips(few, BASKET, few.baskets(), "jsonl", "parquet");
            roundTrips(
                    few, PLAIN_ORDER, few.orders().stream().map(PlainOrder::of).toList(), "csv", "jsonl", "parquet");
            roundTrips(few, ORDER, few.orders(), "csv", "jsonl", "parquet");
            return entry.setup().prepare(data);
        });
    }

    private static <T> void roundTrips(Data data, RecordSchema<T> schema, List<T> records, String... formats)
            throws IOException {
        for (String format : formats) {
            Path file = data.output(format);
            Flow.of(schema, records).write(file);
            if (!Flow.read(file, schema).toList().equals(records)) {
                throw new IllegalStateException("other records were read than were written as " + format);
            }
            Files.delete(file);
        }
    }
}
