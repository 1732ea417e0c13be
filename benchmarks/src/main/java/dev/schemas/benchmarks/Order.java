package dev.schemas.benchmarks;

import dev.schemas.annotation.Schema;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The flat row of the benchmarks. */
@Schema
public record Order(
        long id,
        Instant placed,
        int customer,
        String country,
        String city,
        @Nullable Integer quantity,
        double price,
        boolean express,
        @Nullable String note) {
    long checksum() {
        return Checksum.mix(
                placed.toEpochMilli(), Order.checksum(id, customer, country, city, quantity, price, express, note));
    }

    static long checksum(
            long id,
            int customer,
            String country,
            String city,
            @Nullable Integer quantity,
            double price,
            boolean express,
            @Nullable String note) {
        long numbers = ((id * 31 + customer) * 31 + (quantity == null ? -1 : quantity)) * 31
                + Double.doubleToLongBits(price)
                + (express ? 7 : 0);
        return Checksum.mix(numbers, (Checksum.of(country) * 31 + Checksum.of(city)) * 31 + Checksum.of(note));
    }
}
