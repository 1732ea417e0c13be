package dev.schemas.mongodb;

import static dev.schemas.mongodb.OrderSchema.ORDER;
import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.Filters;
import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.annotation.Decimal;
import dev.schemas.annotation.Key;
import dev.schemas.annotation.Schema;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;

class ManualTest extends OnMongo {
    @Schema
    record Order(
            @Key long id,
            String country,
            @Decimal(precision = 12, scale = 2) BigDecimal total,
            List<Line> lines,
            Payment payment) {}

    @Schema
    record Line(String sku, int quantity) {}

    @Schema
    sealed interface Payment {}

    @Schema
    record Card(String last4) implements Payment {}

    @Schema
    record Cash() implements Payment {}

    private static final List<Order> ORDERS = List.of(
            new Order(1, "DE", new BigDecimal("9.50"), List.of(new Line("tea", 2)), new Card("4242")),
            new Order(2, "FR", new BigDecimal("3.00"), List.of(), new Cash()));

    @Test
    void recordsAreWrittenAsNestedDocumentsAndReadBack() {
        Flow<Order> latest = Flow.of(ORDER, ORDERS);
        // snippet: mongodb-first
        Mongo orders = Mongo.collection(url, "orders");
        latest.write(orders.upsert());
        List<Order> german =
                Flow.read(orders, ORDER).filter(ORDER.country.eq("DE")).toList();
        // end snippet
        assertThat(german).containsExactly(ORDERS.get(0));
        assertThat(Flow.read(orders, ORDER).toList()).isEqualTo(ORDERS);
        assertThat(database.getCollection("orders").countDocuments(Filters.eq("payment.last4", "4242")))
                .isEqualTo(1);

        // snippet: mongodb-query
        Flow<Order> withTea = Flow.read(orders.where(Filters.eq("lines.sku", "tea")), ORDER);
        Flow<Row> byCountry = Flow.read(orders.aggregate(List.of(Aggregates.sortByCount("$country"))));
        // end snippet
        assertThat(withTea.toList()).containsExactly(ORDERS.get(0));
        assertThat(values(byCountry.toList())).containsExactlyInAnyOrder(List.of("DE", 1L), List.of("FR", 1L));
    }
}
