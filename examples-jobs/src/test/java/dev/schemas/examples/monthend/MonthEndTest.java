package dev.schemas.examples.monthend;

import static dev.schemas.examples.monthend.FirstSchema.FIRST;
import static dev.schemas.examples.monthend.SecondSchema.SECOND;
import static dev.schemas.examples.monthend.ThirdSchema.THIRD;
import static org.assertj.core.api.Assertions.assertThat;

import dev.schemas.Flow;
import dev.schemas.annotation.Decimal;
import dev.schemas.annotation.Schema;
import dev.schemas.examples.Scratch;
import dev.schemas.record.RecordSchema;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MonthEndTest {
    @Schema
    record First(
            String ref,
            LocalDate paidOn,
            @Decimal(precision = 7, scale = 2) BigDecimal amount) {}

    @Schema
    record Second(
            String invoice,
            LocalDate paidOn,
            @Decimal(precision = 7, scale = 2) BigDecimal amount,
            String currency) {}

    @Schema
    record Third(
            String bank,
            String currency,
            @Decimal(precision = 14, scale = 2) BigDecimal amount,
            LocalDate paidOn,
            String invoice) {}

    @TempDir
    Path folder;

    @Test
    void threeVersionsOfPaymentsAreReconciledIntoTwoSheets() throws Exception {
        payments(FIRST, """
                ref,paid_on,amount
                007,2024-05-01,60.10
                B,2024-05-02,20.00
                B,2024-04-30,99.00
                """);
        payments(SECOND, """
                invoice,paid_on,amount,currency
                007,2024-05-15,39.90,EUR
                =C1,2024-05-16,5.00,USD
                """);
        payments(THIRD, """
                bank,currency,amount,paid_on,invoice
                North,EUR,1234567890.12,2024-05-31,D
                North,EUR,1.00,2024-06-01,E
                """);
        Path file = folder.resolve("finance.xlsx");
        try (Scratch postgres = Scratch.postgres()) {
            postgres.run(
                    "CREATE TABLE ledger (id SERIAL, invoice TEXT, booked_on DATE, amount NUMERIC, currency CHAR(3))",
                    """
                    INSERT INTO ledger (invoice, booked_on, amount, currency) VALUES
                      ('007', '2024-05-15', 100, 'EUR'), ('B', '2024-05-02', 25, 'EUR'), ('B', '2024-05-03', -2.5, 'EUR'),
                      ('D', '2024-05-31', 1234567890.11, 'EUR'), ('E', '2024-05-31', 1, 'EUR'), ('F', '2024-06-01', 8, 'EUR')
                    """);
            for (int run = 0; run < 2; run++) {
                MonthEnd.main(
                        new String[] {"2024-05", folder.resolve("payments").toString(), postgres.url(), file.toString()
                        });
            }
        }

        try (Workbook workbook = open(file)) {
            assertThat(workbook).extracting(Sheet::getSheetName).containsExactly("Totals", "Differences");
            assertThat(cells(workbook.getSheet("Totals")))
                    .containsExactly(
                            List.of("currency", "finding", "invoices", "difference"),
                            List.of("EUR", "AGREES", 1.0, 0.0),
                            List.of("EUR", "DIFFERS", 2.0, -2.49),
                            List.of("EUR", "NOT_PAID", 1.0, -1.0),
                            List.of("USD", "NOT_BOOKED", 1.0, 5.0));
            assertThat(cells(workbook.getSheet("Differences")))
                    .containsExactly(
                            List.of("invoice", "currency", "finding", "paid", "booked", "difference"),
                            Arrays.asList("=C1", "USD", "NOT_BOOKED", 5.0, null, 5.0),
                            List.of("B", "EUR", "DIFFERS", 20.0, 22.5, -2.5),
                            List.of("D", "EUR", "DIFFERS", 1234567890.12, 1234567890.11, 0.01),
                            Arrays.asList("E", "EUR", "NOT_PAID", null, 1.0, -1.0));
            assertThat(workbook.getSheet("Differences")
                            .getRow(2)
                            .getCell(3)
                            .getCellStyle()
                            .getDataFormatString())
                    .endsWith("0.00");
        }
    }

    private void payments(RecordSchema<?> version, String csv) throws IOException {
        Flow.read(Files.writeString(folder.resolve("payments.csv"), csv), version)
                .write(folder.resolve("payments").resolve(version.table().name() + ".parquet"));
    }

    private static Workbook open(Path file) throws IOException {
        return new XSSFWorkbook(new ByteArrayInputStream(Files.readAllBytes(file)));
    }

    private static List<List<Object>> cells(Sheet sheet) {
        List<List<Object>> rows = new ArrayList<>();
        for (Row row : sheet) {
            List<Object> values = new ArrayList<>();
            for (int i = 0; i < row.getLastCellNum(); i++) {
                Cell cell = row.getCell(i, Row.MissingCellPolicy.CREATE_NULL_AS_BLANK);
                values.add(
                        switch (cell.getCellType()) {
                            case NUMERIC -> cell.getNumericCellValue();
                            case STRING -> cell.getStringCellValue();
                            case BLANK -> null;
                            default -> cell.getCellType();
                        });
            }
            rows.add(values);
        }
        return rows;
    }
}
