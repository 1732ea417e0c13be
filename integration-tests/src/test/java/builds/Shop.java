package builds;

import java.io.IOException;
import java.nio.file.Path;

/** Sources that several tests build. */
final class Shop {
    static final String ORDER = """
            package shop;
            @dev.schemas.annotation.Schema
            public record Order(long id, long customerId, String country, java.util.Optional<String> note) {}
            """;

    static final String CUSTOMER = """
            package shop;
            @dev.schemas.annotation.Schema
            public record Customer(long id, String segment) {}
            """;

    static final String GOOD = jobs("""
            @Pipeline static Flow<Order> german(Flow<Order> orders) {
              return orders
                  .filter(col("country").eq("DE"));
            }
            """);

    /** Its mistake is on line 4. */
    static final String WRONG = GOOD.replace("\"country\"", "\"contry\"");

    private Shop() {}

    /** Returns a class whose members start on line 2. */
    static String jobs(String members) {
        return "package shop; import dev.schemas.*; import dev.schemas.annotation.*; import java.util.*; import java.time.*;"
                + " import static dev.schemas.Exprs.*; import static shop.OrderSchema.ORDER; import static shop.CustomerSchema.CUSTOMER;"
                + " class Jobs {\n" + members + "}\n";
    }

    static Project with(Path root, String jobs) throws IOException {
        return new Project(root)
                .source("shop/Order.java", ORDER)
                .source("shop/Customer.java", CUSTOMER)
                .source("shop/Jobs.java", jobs);
    }
}
