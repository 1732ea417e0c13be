// snippet: sales
package shop;

import static dev.schemas.Exprs.count;
import static shop.OrderSchema.ORDER;
import static shop.RevenueSchema.REVENUE;

import dev.schemas.Flow;
import dev.schemas.annotation.Decimal;
import dev.schemas.annotation.Key;
import dev.schemas.annotation.Pipeline;
import dev.schemas.annotation.Schema;
import java.math.BigDecimal;

public class Sales {
    @Schema
    record Revenue(
            @Key String country,
            long orders,
            @Decimal(precision = 14, scale = 2) BigDecimal total) {}

    @Pipeline
    static Flow<Revenue> revenue(Flow<Order> orders) {
        return orders.groupBy(ORDER.country)
                .aggregate(
                        count().as(REVENUE.orders),
                        ORDER.unitPrice.times(ORDER.quantity).sum().as(REVENUE.total))
                .sortBy(REVENUE.total.desc())
                .as(REVENUE);
    }

    public static void main(String[] arguments) {
        System.out.println(revenue(Flow.read("orders.csv", ORDER)).collect());
    }
}
// end snippet
