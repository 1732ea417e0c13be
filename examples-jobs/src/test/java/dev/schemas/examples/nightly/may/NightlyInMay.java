package dev.schemas.examples.nightly.may;

import static dev.schemas.Exprs.using;
import static dev.schemas.examples.nightly.may.DeliverySchema.DELIVERY;
import static dev.schemas.examples.nightly.may.ProductSchema.PRODUCT;
import static dev.schemas.examples.nightly.may.ReceiptSchema.RECEIPT;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.Report;
import dev.schemas.annotation.Decimal;
import dev.schemas.annotation.Format;
import dev.schemas.annotation.Key;
import dev.schemas.annotation.Min;
import dev.schemas.annotation.Partition;
import dev.schemas.annotation.Pipeline;
import dev.schemas.annotation.Schema;
import dev.schemas.annotation.Unique;
import dev.schemas.hive.Hive;
import dev.schemas.hive.HiveTable;
import dev.schemas.jdbc.Jdbc;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;

/** The nightly job as it was before the vendor added, renamed and widened a column. */
public final class NightlyInMay {
    private NightlyInMay() {}

    @Schema
    record Delivery(
            @Unique String note,
            @Format("dd.MM.yyyy") LocalDate day,
            String sku,
            @Min(1) int quantity,
            @Decimal(precision = 9, scale = 2) BigDecimal price) {}

    @Schema
    record Product(@Key String sku, String category) {}

    @Schema(targets = "hive")
    record Receipt(
            String note,
            String sku,
            String category,
            int quantity,
            @Decimal(precision = 9, scale = 2) BigDecimal price,
            @Partition LocalDate day) {}

    @Pipeline
    static Flow<Receipt> receipts(Flow<Delivery> deliveries, Flow<Product> products) {
        return deliveries
                .leftJoin(products, using("sku"))
                .check("the product is known", PRODUCT.category.isNotNull())
                .as(RECEIPT);
    }

    public static Report run(Path file, Path rejects, String postgres, String hive) {
        HiveTable table = Hive.table(hive, "receipts");
        table.migrateRewritingFiles(RECEIPT);

        Flow<Product> products = Flow.read(Jdbc.table(postgres, "products"), PRODUCT);
        return Job.create()
                .write(receipts(Flow.read(file, DELIVERY), products), table.replacePartitions())
                .rejects(rejects)
                .rejectBudget(3)
                .run();
    }
}
