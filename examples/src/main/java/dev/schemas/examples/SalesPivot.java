package dev.schemas.examples;

import static dev.schemas.Exprs.concat;
import static dev.schemas.examples.ReceiptSchema.RECEIPT;

import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.annotation.Decimal;
import dev.schemas.annotation.Schema;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;

/** Sums sales by category, with a column for each quarter of the shop's own calendar. */
public final class SalesPivot {
    private static final ZoneId SHOP = ZoneId.of("America/New_York");

    private SalesPivot() {}

    @Schema
    public record Receipt(
            Instant paidAt,
            String category,
            int quantity,
            @Decimal(precision = 7, scale = 2) BigDecimal price) {}

    static Flow<Row> byQuarter(Flow<Receipt> receipts) {
        return receipts.groupBy(RECEIPT.category)
                .pivot(concat("Q", RECEIPT.paidAt.atZone(SHOP).quarter()), "Q1", "Q2", "Q3", "Q4")
                .aggregate(RECEIPT.price.times(RECEIPT.quantity).sum())
                .sortBy(RECEIPT.category);
    }

    static Flow<Receipt> sample() {
        return Flow.of(
                RECEIPT,
                List.of(
                        new Receipt(Instant.parse("2024-01-15T15:00:00Z"), "books", 2, new BigDecimal("12.50")),
                        new Receipt(Instant.parse("2024-04-01T02:00:00Z"), "books", 1, new BigDecimal("8.10")),
                        new Receipt(Instant.parse("2024-04-01T14:00:00Z"), "music", 3, new BigDecimal("9.99")),
                        new Receipt(Instant.parse("2024-12-24T20:00:00Z"), "books", 1, new BigDecimal("30.00"))));
    }

    public static void main(String[] arguments) {
        System.out.println(byQuarter(sample()).collect());
    }
}
