package dev.schemas.benchmarks;

import static dev.schemas.benchmarks.OrderSchema.ORDER;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import dev.schemas.Flow;
import dev.schemas.benchmarks.Contest.Entry;
import dev.schemas.mongodb.Mongo;
import java.util.List;
import java.util.function.Consumer;
import org.bson.Document;

/** Writing and reading MongoDB, if SCHEMAS_TEST_MONGODB holds a server's address. Each run opens its own client. */
final class MongoContests {
    private static final String DATABASE = "schemas_benchmarks";
    private static final String ORDERS = "orders";
    private static final int DOCUMENTS_AT_ONCE = 4096;

    private final String url;

    private MongoContests(String server) {
        this.url = server + "/" + DATABASE;
    }

    static List<Contest> all() {
        String server = System.getenv("SCHEMAS_TEST_MONGODB");
        return server == null ? List.of() : new MongoContests(server).contests();
    }

    private List<Contest> contests() {
        Mongo orders = Mongo.collection(url, ORDERS);
        return List.of(
                new Contest(
                        "records-to-mongodb",
                        1,
                        Data::checksumOfOrders,
                        writing("Schemas", rows -> Flow.of(ORDER, rows).write(orders)),
                        writing("a loop by hand", this::insert)),
                new Contest(
                        "mongodb-to-records",
                        1,
                        Data::checksumOfOrders,
                        reading(
                                "Schemas",
                                (data, action) -> Flow.read(orders, ORDER).forEach(action)),
                        reading("a loop by hand", (data, action) -> find(action))));
    }

    private Entry writing(String library, Consumer<List<Order>> write) {
        return new Entry(library, data -> {
            List<Order> orders = data.orders();
            return () -> {
                use(MongoCollection::drop);
                write.accept(orders);
                return () -> dropped(Contest.<Order>checksumOf(data, Order::checksum, (same, action) -> find(action)));
            };
        });
    }

    private Entry reading(String library, Contest.Reading<Order> reading) {
        return new Entry(library, data -> {
            use(MongoCollection::drop);
            insert(data.orders());
            return () -> {
                long checksum = Contest.checksumOf(data, Order::checksum, reading);
                return () -> dropped(checksum);
            };
        });
    }

    private long dropped(long checksum) {
        use(MongoCollection::drop);
        return checksum;
    }

    private void use(Consumer<MongoCollection<Document>> work) {
        try (MongoClient client = MongoClients.create(url)) {
            work.accept(client.getDatabase(DATABASE).getCollection(ORDERS));
        }
    }

    private void insert(List<Order> orders) {
        use(collection -> {
            for (int from = 0; from < orders.size(); from += DOCUMENTS_AT_ONCE) {
                collection.insertMany(orders.subList(from, Math.min(orders.size(), from + DOCUMENTS_AT_ONCE)).stream()
                        .map(order -> new Document("id", order.id())
                                .append("placed", order.placed())
                                .append("customer", order.customer())
                                .append("country", order.country())
                                .append("city", order.city())
                                .append("quantity", order.quantity())
                                .append("price", order.price())
                                .append("express", order.express())
                                .append("note", order.note()))
                        .toList());
            }
        });
    }

    @SuppressWarnings("JavaUtilDate") // The driver gives dates in no other class.
    private void find(Consumer<Order> action) {
        use(collection -> collection
                .find()
                .forEach(document -> action.accept(new Order(
                        document.getLong("id"),
                        document.getDate("placed").toInstant(),
                        document.getInteger("customer"),
                        document.getString("country"),
                        document.getString("city"),
                        document.getInteger("quantity"),
                        document.getDouble("price"),
                        document.getBoolean("express"),
                        document.getString("note")))));
    }
}
