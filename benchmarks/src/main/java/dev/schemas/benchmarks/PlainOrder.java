package dev.schemas.benchmarks;

import dev.schemas.annotation.Schema;
import org.jspecify.annotations.Nullable;

/** An order without its timestamp, whose parsing is most of a peer's time. */
@Schema
public record PlainOrder(
        long id,
        int customer,
        String country,
        String city,
        @Nullable Integer quantity,
        double price,
        boolean express,
        @Nullable String note) {
    static PlainOrder of(Order order) {
        return new PlainOrder(
                order.id(),
                order.customer(),
                order.country(),
                order.city(),
                order.quantity(),
                order.price(),
                order.express(),
                order.note());
    }

    long checksum() {
        return Order.checksum(id, customer, country, city, quantity, price, express, note);
    }
}
