// snippet: load
package shop;

import static shop.OrderSchema.ORDER;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.Report;
import dev.schemas.jdbc.Jdbc;

public class Load {
    public static void main(String[] arguments) {
        Flow<Order> orders = Flow.read("orders.csv", ORDER);
        Report report = Job.create()
                .write(orders, "orders.parquet")
                .write(
                        Sales.revenue(orders),
                        Jdbc.table("jdbc:h2:./shop", "revenue").replace())
                .rejects("rejects.csv")
                .run();
        System.out.println(report);
    }
}
// end snippet
