package dev.schemas.benchmarks;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** FastCSV, with the mapping that its users write by hand. */
final class FastCsvPeer {
    private FastCsvPeer() {}

    static void read(Path file, Consumer<Order> action) throws IOException {
        read(CsvReader.builder().ofCsvRecord(file), action);
    }

    static void read(InputStream in, Consumer<Order> action) throws IOException {
        read(CsvReader.builder().ofCsvRecord(in), action);
    }

    private static void read(CsvReader<CsvRecord> in, Consumer<Order> action) throws IOException {
        rows(
                in,
                row -> action.accept(new Order(
                        Long.parseLong(row.getField(0)),
                        Instant.parse(row.getField(1)),
                        Integer.parseInt(row.getField(2)),
                        row.getField(3),
                        row.getField(4),
                        integer(row.getField(5)),
                        Double.parseDouble(row.getField(6)),
                        Boolean.parseBoolean(row.getField(7)),
                        text(row.getField(8)))));
    }

    static void readPlain(Path file, Consumer<PlainOrder> action) throws IOException {
        rows(
                CsvReader.builder().ofCsvRecord(file),
                row -> action.accept(new PlainOrder(
                        Long.parseLong(row.getField(0)),
                        Integer.parseInt(row.getField(1)),
                        row.getField(2),
                        row.getField(3),
                        integer(row.getField(4)),
                        Double.parseDouble(row.getField(5)),
                        Boolean.parseBoolean(row.getField(6)),
                        text(row.getField(7)))));
    }

    static void write(List<Order> orders, Path file) throws IOException {
        write(orders, CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(file));
    }

    static void write(List<Order> orders, OutputStream stream) throws IOException {
        write(orders, CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(stream));
    }

    private static void write(List<Order> orders, CsvWriter out) throws IOException {
        try (out) {
            out.writeRecord(OrderSchema.ORDER.rowType().columns());
            for (Order order : orders) {
                out.writeRecord(
                        Long.toString(order.id()),
                        order.placed().toString(),
                        Integer.toString(order.customer()),
                        order.country(),
                        order.city(),
                        Objects.toString(order.quantity(), null),
                        Double.toString(order.price()),
                        Boolean.toString(order.express()),
                        order.note());
            }
        }
    }

    static void writePlain(List<Order> orders, Path file) throws IOException {
        try (CsvWriter out = CsvWriter.builder().build(file)) {
            out.writeRecord(PlainOrderSchema.PLAIN_ORDER.rowType().columns());
            for (Order order : orders) {
                out.writeRecord(
                        Long.toString(order.id()),
                        Integer.toString(order.customer()),
                        order.country(),
                        order.city(),
                        Objects.toString(order.quantity(), null),
                        Double.toString(order.price()),
                        Boolean.toString(order.express()),
                        order.note());
            }
        }
    }

    private static void rows(CsvReader<CsvRecord> in, Consumer<CsvRecord> action) throws IOException {
        try (in) {
            in.skipLines(1);
            in.forEach(action);
        }
    }

    private static @Nullable Integer integer(String cell) {
        return cell.isEmpty() ? null : Integer.valueOf(cell);
    }

    private static @Nullable String text(String cell) {
        return cell.isEmpty() ? null : cell;
    }
}
