package dev.schemas.benchmarks;

import dev.schemas.annotation.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The nested row of the benchmarks. */
@Schema
public record Basket(long id, @Nullable Address address, List<Item> items) {
    /** Where a basket goes. */
    @Schema
    public record Address(String city, int zip) {}

    /** One line of a basket. */
    @Schema
    public record Item(String sku, int quantity, double price) {}

    long checksum() {
        long sum = address == null ? id : Checksum.mix(id * 31 + address.zip(), Checksum.of(address.city()));
        for (Item item : items) {
            sum = Checksum.mix(sum + item.quantity(), Checksum.of(item.sku()) + Double.doubleToLongBits(item.price()));
        }
        return sum;
    }
}
