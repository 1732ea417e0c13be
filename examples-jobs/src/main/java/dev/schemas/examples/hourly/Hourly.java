package dev.schemas.examples.hourly;

import static dev.schemas.examples.hourly.EventSchema.EVENT;
import static dev.schemas.examples.hourly.LineRowSchema.LINE_ROW;
import static dev.schemas.examples.hourly.OrderRowSchema.ORDER_ROW;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.Report;
import dev.schemas.annotation.Decimal;
import dev.schemas.annotation.Key;
import dev.schemas.annotation.Min;
import dev.schemas.annotation.Pipeline;
import dev.schemas.annotation.Schema;
import dev.schemas.jdbc.Jdbc;
import dev.schemas.jdbc.JdbcTable;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;

/**
 * Keeps two tables at the latest state of each order. An event holds a whole order, and may come late or twice. Both
 * tables change in one transaction.
 */
public final class Hourly {
    private Hourly() {}

    enum Status {
        PLACED,
        PAID,
        SHIPPED,
        CANCELLED
    }

    @Schema
    record Event(Instant at, Order order) {}

    @Schema
    record Order(long id, Status status, Customer customer, List<Line> lines) {}

    @Schema
    record Customer(long id) {}

    @Schema
    record Line(
            String sku,
            @Min(1) int quantity,
            @Decimal(precision = 9, scale = 2) BigDecimal price) {}

    @Schema(targets = "postgresql")
    record OrderRow(
            @Key long id,
            Status status,
            long customerId,
            @Decimal(precision = 14, scale = 2) BigDecimal total,
            Instant updatedAt) {}

    @Schema(targets = "postgresql")
    record LineRow(
            @Key long orderId,
            @Key String sku,
            int quantity,
            @Decimal(precision = 9, scale = 2) BigDecimal price) {}

    /** Keeps each order's last event, unless the table already has a later state. */
    @Pipeline
    static Flow<Event> latest(Flow<Event> events, Flow<OrderRow> stored) {
        return events.sortBy(EVENT.at.desc())
                .distinct(EVENT.order.id)
                .antiJoin(stored, EVENT.order.id.eq(ORDER_ROW.id).and(EVENT.at.lt(ORDER_ROW.updatedAt)));
    }

    @Pipeline
    static Flow<OrderRow> orders(Flow<Event> events) {
        var lines = EVENT.order.lines;
        return events.select(
                        EVENT.order.id,
                        EVENT.order.status,
                        EVENT.order.customer.id.as(ORDER_ROW.customerId),
                        lines.reduce(lines.price.times(lines.quantity).sum())
                                .orElse(0)
                                .as(ORDER_ROW.total),
                        EVENT.at.as(ORDER_ROW.updatedAt))
                .as(ORDER_ROW);
    }

    @Pipeline
    static Flow<LineRow> lines(Flow<Event> events) {
        return events.select(EVENT.order.id.as(LINE_ROW.orderId), EVENT.order.lines)
                .explode("lines")
                .unnest("lines")
                .as(LINE_ROW);
    }

    static Report run(String files, String postgres) {
        JdbcTable orderTable = Jdbc.table(postgres, "orders");
        JdbcTable lineTable = Jdbc.table(postgres, "order_lines");
        orderTable.migrate(ORDER_ROW);
        lineTable.migrate(LINE_ROW);

        Flow<Event> latest = latest(Flow.read(files, EVENT), Flow.read(orderTable, ORDER_ROW));
        Flow<OrderRow> orders = orders(latest);
        // An upsert of the lines would keep those that an order has lost.
        // snippet: replace lines
        return Job.create()
                .write(orders, orderTable.upsert())
                .write(orders.select(ORDER_ROW.id.as(LINE_ROW.orderId)), lineTable.deleteMatching())
                .write(lines(latest), lineTable.append())
                .run();
        // end snippet
    }

    /** Takes a file, folder or glob of events, and the URL of PostgreSQL. */
    public static void main(String[] arguments) {
        System.out.println(run(arguments[0], arguments[1]));
    }
}
