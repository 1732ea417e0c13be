package dev.schemas.benchmarks;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Row;

/** fastexcel, streaming both ways, with the mapping that its users write by hand. */
final class FastExcelPeer {
    private static final double MILLIS_PER_DAY = 86_400_000;
    private static final int EPOCH = 25_569;
    private static final int FLUSHED_ROWS = 4096;

    private FastExcelPeer() {}

    static void read(Path file, Consumer<Order> action) throws IOException {
        try (ReadableWorkbook book = new ReadableWorkbook(file.toFile());
                Stream<Row> rows = book.getFirstSheet().openStream()) {
            rows.skip(1)
                    .forEach(row -> action.accept(new Order(
                            row.getCell(0).asNumber().longValue(),
                            Instant.ofEpochMilli(
                                    Math.round((row.getCell(1).asNumber().doubleValue() - EPOCH) * MILLIS_PER_DAY)),
                            row.getCell(2).asNumber().intValue(),
                            row.getCell(3).asString(),
                            row.getCell(4).asString(),
                            row.getCellAsNumber(5).map(BigDecimal::intValue).orElse(null),
                            row.getCell(6).asNumber().doubleValue(),
                            row.getCell(7).asBoolean(),
                            row.getCellAsString(8).orElse(null))));
        }
    }

    static void write(List<Order> orders, Path file) throws IOException {
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), 1 << 16);
                Workbook book = new Workbook(out, "benchmark", null)) {
            Worksheet sheet = book.newWorksheet("Orders");
            List<String> columns = OrderSchema.ORDER.rowType().columns();
            for (int column = 0; column < columns.size(); column++) {
                sheet.inlineString(0, column, columns.get(column));
            }
            for (int from = 0; from < orders.size(); from += FLUSHED_ROWS) {
                int to = Math.min(orders.size(), from + FLUSHED_ROWS);
                for (int i = from; i < to; i++) {
                    write(orders.get(i), sheet, i + 1);
                }
                sheet.range(from + 1, 1, to, 1)
                        .style()
                        .format("yyyy\\-mm\\-dd\\ hh:mm:ss\\ \"UTC\"")
                        .set();
                sheet.flush();
            }
        }
    }

    private static void write(Order order, Worksheet sheet, int row) {
        sheet.value(row, 0, order.id());
        sheet.value(row, 1, (double) order.placed().toEpochMilli() / MILLIS_PER_DAY + EPOCH);
        sheet.value(row, 2, order.customer());
        sheet.inlineString(row, 3, order.country());
        sheet.inlineString(row, 4, order.city());
        sheet.value(row, 5, order.quantity());
        sheet.value(row, 6, order.price());
        sheet.value(row, 7, order.express());
        sheet.inlineString(row, 8, order.note());
    }
}
