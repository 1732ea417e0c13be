package dev.schemas.examples.nightly;

import static dev.schemas.Exprs.using;
import static dev.schemas.examples.nightly.DeliverySchema.DELIVERY;
import static dev.schemas.examples.nightly.ProductSchema.PRODUCT;
import static dev.schemas.examples.nightly.ReceiptSchema.RECEIPT;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.Report;
import dev.schemas.annotation.Decimal;
import dev.schemas.annotation.Format;
import dev.schemas.annotation.Key;
import dev.schemas.annotation.Min;
import dev.schemas.annotation.Partition;
import dev.schemas.annotation.Pipeline;
import dev.schemas.annotation.RenamedFrom;
import dev.schemas.annotation.Schema;
import dev.schemas.annotation.Unique;
import dev.schemas.hive.Hive;
import dev.schemas.hive.HiveTable;
import dev.schemas.jdbc.Jdbc;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Optional;

/**
 * Loads a vendor's deliveries into Hive, as Parquet with a partition for each day. A file holds whole days and replaces
 * them, so a rerun changes nothing.
 *
 * <p>This is the job in its second month: {@code carrier} is new, {@code unitCost} was {@code price}, and
 * {@code quantity} was an {@code int}. It still reads the first month's files.
 */
public final class Nightly {
    private Nightly() {}

    @Schema
    record Delivery(
            @Unique String note,
            @Format("dd.MM.yyyy") LocalDate day,
            String sku,
            @Min(1) long quantity,

            @RenamedFrom("price") @Decimal(precision = 9, scale = 2)
            BigDecimal unitCost,

            Optional<String> carrier) {}

    @Schema
    record Product(@Key String sku, String category) {}

    @Schema(targets = "hive")
    record Receipt(
            String note,
            String sku,
            String category,
            long quantity,

            @RenamedFrom("price") @Decimal(precision = 9, scale = 2)
            BigDecimal unitCost,

            Optional<String> carrier,
            @Partition LocalDate day) {}

    @Pipeline
    static Flow<Receipt> receipts(Flow<Delivery> deliveries, Flow<Product> products) {
        return deliveries
                .leftJoin(products, using("sku"))
                .check("the product is known", PRODUCT.category.isNotNull())
                .as(RECEIPT);
    }

    static Report run(Path file, Path rejects, String postgres, String hive) {
        HiveTable table = Hive.table(hive, "receipts");
        table.migrateRewritingFiles(RECEIPT);

        Flow<Product> products = Flow.read(Jdbc.table(postgres, "products"), PRODUCT);
        return Job.create()
                .write(receipts(Flow.read(file, DELIVERY), products), table.replacePartitions())
                .rejects(rejects)
                .rejectBudget(3)
                .run();
    }

    /** Takes the vendor's file, the reject file, and the URLs of PostgreSQL and Hive. */
    public static void main(String[] arguments) {
        System.out.println(run(Path.of(arguments[0]), Path.of(arguments[1]), arguments[2], arguments[3]));
    }
}
