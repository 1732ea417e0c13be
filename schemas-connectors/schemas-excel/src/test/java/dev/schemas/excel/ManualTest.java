package dev.schemas.excel;

import static dev.schemas.excel.SaleSchema.SALE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.Row;
import dev.schemas.annotation.Decimal;
import dev.schemas.annotation.Schema;
import dev.schemas.excel.Workbooks.Shown;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManualTest {
    @Schema
    record Sale(
            String region,
            LocalDate day,
            @Decimal(precision = 12, scale = 2) BigDecimal amount) {}

    @Test
    void monthEndReportIsReadAndWritten(@TempDir Path folder) {
        Path in = Workbooks.with(
                folder,
                book -> Workbooks.fill(
                        book.createSheet("May"),
                        Workbooks.row("Sales"),
                        Workbooks.row("Region", "Day", "Amount"),
                        Workbooks.row("North", new Shown(45413, "m/d/yy"), 19.9),
                        Workbooks.row("North", "2 May 2024", 0.1),
                        Workbooks.row("Total", null, 20)));
        Path out = folder.resolve("report.xlsx");

        // snippet: excel
        Flow<Sale> sales = Flow.read(Excel.file(in).sheet("May").skipLastRows(1), SALE);
        Flow<Row> totals =
                sales.groupBy(SALE.region).aggregate(SALE.amount.sum().as("total"));
        Job.create()
                .write(totals, Excel.file(out).sheet("Totals"))
                .write(sales, Excel.file(out).sheet("Sales"))
                .run();
        // end snippet

        assertThat(Workbooks.values(Flow.read(out))).containsExactly(List.of("North", 20L));
        assertThat(Flow.read(Excel.file(out).sheet("Sales"), SALE).toList())
                .hasSize(2)
                .isEqualTo(sales.toList());
    }
}
