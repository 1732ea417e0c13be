package shop;

import static dev.schemas.Exprs.col;
import static dev.schemas.Exprs.count;
import static dev.schemas.Exprs.on;
import static dev.schemas.Exprs.partitionBy;
import static dev.schemas.Exprs.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static shop.CustomerSchema.CUSTOMER;
import static shop.OrderSchema.ORDER;
import static shop.RevenueSchema.REVENUE;

import dev.schemas.Fields;
import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.RecordWriter;
import dev.schemas.Report;
import dev.schemas.Row;
import dev.schemas.error.DataException;
import dev.schemas.error.JobException;
import dev.schemas.jdbc.Jdbc;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual's page on flows, and typed fields through every kind of step. */
class ShopTest {
    private static final String ORDERS = """
            id,placed_at,customer_id,country,quantity,price,referrer
            1,2024-05-01T10:00:00Z,7,DE,2,10.50,https://example.org/a
            2,2024-05-01T11:00:00Z,8,DE,1,200.00,
            3,2024-05-02T09:30:00Z,7,FR,5,3.00,
            4,2024-05-02T12:00:00Z,,DE,1,1.00,
            5,2024-05-03T08:15:00Z,7,DE,3,4.00,
            """;

    @TempDir
    Path folder;

    private Flow<Order> orders;
    private Flow<Customer> customers;

    @BeforeEach
    void writeInputs() throws IOException {
        Files.writeString(folder.resolve("orders-1.csv"), ORDERS);
        Flow.of(CUSTOMER, List.of(new Customer(7, "retail"), new Customer(8, "trade"), new Customer(9, "idle")))
                .write(folder.resolve("customers.parquet"));
        // snippet: read
        Flow<Order> orders = Flow.read(folder + "/orders-*.csv", ORDER);
        Flow<Customer> customers = Flow.read(folder.resolve("customers.parquet"), CUSTOMER);
        // end snippet
        this.orders = orders;
        this.customers = customers;
    }

    // snippet: revenue
    static Flow<Revenue> revenue(Flow<Order> orders, Flow<Customer> customers) {
        return orders.filter(ORDER.country.eq("DE"))
                .join(customers, ORDER.customerId.eq(CUSTOMER.id))
                .groupBy(CUSTOMER.segment)
                .aggregate(
                        count().as(REVENUE.orders),
                        ORDER.price.times(ORDER.quantity).sum().as(REVENUE.total))
                .sortBy(REVENUE.total.desc())
                .as(REVENUE);
    }
    // end snippet

    private static List<Object> column(Flow<Row> flow, String name) {
        return flow.stream().map(row -> row.get(name)).toList();
    }

    @Test
    void revenueIsExactAndOrdered() {
        assertThat(revenue(orders, customers).toList())
                .containsExactly(
                        new Revenue("trade", 1, new BigDecimal("200.00")),
                        new Revenue("retail", 2, new BigDecimal("33.00")));
    }

    @Test
    void everydayExpressionsCompileAndRun() {
        assertThat(orders.filter(ORDER.id.eq(5)).count()).isEqualTo(1);
        assertThat(orders.filter(ORDER.price.gt(100)).count()).isEqualTo(1);
        assertThat(orders.filter(ORDER.id.eq(ORDER.quantity)).count()).isZero();
        assertThat(orders.select(ORDER.quantity.as(REVENUE.orders)).rowType()).hasToString("{orders: long}");
        assertThat(orders.add("flag", ORDER.referrer.isNotNull())
                        .filter(col("flag"))
                        .count())
                .isEqualTo(1);
        assertThat(orders.add("x", ORDER.quantity.plus(1))
                        .filter(ORDER.id.eq(col("x")))
                        .count())
                .isEqualTo(1);
    }

    @Test
    void fieldsOfOneNameStayApartAfterAJoin() {
        Flow<Row> joined =
                orders.join(customers, ORDER.customerId.eq(CUSTOMER.id)).sortBy(ORDER.id);
        assertThat(joined.stream().map(row -> row.get(CUSTOMER.id))).containsExactly(7L, 8L, 7L, 7L);
        assertThat(joined.as(CUSTOMER).limit(1).single()).isEqualTo(new Customer(7, "retail"));
        assertThatThrownBy(() -> joined.select("id")).hasMessageContainingAll("Order.id or Customer.id", "rename");
        assertThatThrownBy(() -> joined.write(folder.resolve("out.csv"))).hasMessageContaining("rename");
        assertThatThrownBy(() -> orders.filter(CUSTOMER.id.eq(1)))
                .hasMessageStartingWith("filter: no field Customer.id; did you mean Order.id?");
    }

    @Test
    void aSelfJoinNeedsAnAlias() {
        // snippet: alias
        Flow<Row> earlier = orders.join(
                orders.alias("before"),
                ORDER.customerId.eq(ORDER.customerId.from("before")).and(ORDER.placedAt.gt(col("before.placed_at"))));
        // end snippet
        assertThat(earlier.count()).isEqualTo(3);
        assertThatThrownBy(() -> orders.join(orders, ORDER.customerId.eq(ORDER.id)))
                .hasMessageContaining("alias");
    }

    @Test
    void theOuterSideIsOptionalUntilItIsFilledOrFiltered() {
        Flow<Row> joined = orders.leftJoin(customers, ORDER.customerId.eq(CUSTOMER.id));
        assertThatThrownBy(() -> joined.as(CUSTOMER))
                .hasMessageContainingAll("as: id may be null, but Customer.id is required", "as: segment may be null");
        assertThat(joined.filter(CUSTOMER.id.gt(0).and(CUSTOMER.segment.isNotNull()))
                        .as(CUSTOMER)
                        .count())
                .isEqualTo(4);
        assertThatThrownBy(joined.select(
                                CUSTOMER.id.required().as("id"),
                                CUSTOMER.segment.orElse("none").as("segment"))
                        .as(CUSTOMER)::toList)
                .hasMessageContaining("orders-1.csv:5: a value is required");
    }

    @Test
    void setKeepsTheRecordAndItsRules() {
        // snippet: set
        Flow<Order> discounted =
                orders.set(ORDER.price, ORDER.price.times(new BigDecimal("0.9")).round(2));
        // end snippet
        assertThat(discounted.limit(1).single().price()).isEqualTo(new BigDecimal("9.45"));
        assertThatThrownBy(() -> orders.set(ORDER.price, ORDER.price.times(new BigDecimal("0.9"))))
                .hasMessageContaining("round(2)");
        assertThatThrownBy(orders.set(ORDER.quantity, ORDER.quantity.minus(1))::count)
                .hasMessageContaining("orders-1.csv:3: column \"quantity\": \"0\" is below @Min(1)");
        assertThatThrownBy(orders.set(ORDER.quantity, ORDER.quantity.times(1L << 31))::count)
                .hasMessageContaining("outside the range");
        assertThat(orders.filter(ORDER.referrer.isNotNull())
                        .set(ORDER.referrer, value(null))
                        .single()
                        .referrer())
                .isEmpty();
    }

    @Test
    void lambdasMapAndReportTheRowThatThrew() {
        // snippet: lambdas
        Flow<Customer> guessed = orders.filter(order -> order.referrer().isPresent())
                .map(
                        CUSTOMER,
                        order -> new Customer(
                                order.customerId(), order.referrer().get().getHost()));
        // end snippet
        assertThat(guessed.toList()).containsExactly(new Customer(7, "example.org"));
        assertThat(orders.flatMap(
                                CUSTOMER, order -> Collections.nCopies(order.quantity(), new Customer(order.id(), "x")))
                        .count())
                .isEqualTo(12);
        assertThat(orders.mapBatches(CUSTOMER, batch -> List.of(new Customer(batch.size(), "rows")))
                        .toList())
                .containsExactly(new Customer(5, "rows"));
        assertThatThrownBy(orders.map(
                        CUSTOMER,
                        order -> new Customer(1, order.referrer().orElseThrow().toString()))::toList)
                .hasMessageContaining("orders-1.csv:3: the function threw")
                .hasCauseInstanceOf(NoSuchElementException.class);
        assertThatThrownBy(orders.map(CUSTOMER, order -> null)::toList).isInstanceOf(DataException.class);
    }

    @Test
    void joinOptionsWindowsAndPivots() {
        // snippet: join
        Flow<Row> joined = orders.leftJoin(
                customers, on(ORDER.customerId.eq(CUSTOMER.id)).manyToOne().indicator("found"));
        // end snippet
        // snippet: window
        Flow<Row> running = orders.add(
                "spent", ORDER.price.sum().over(partitionBy(ORDER.customerId).running()));
        // end snippet
        // snippet: pivot
        Flow<Row> wide = orders.groupBy(ORDER.customerId)
                .pivot(ORDER.country, "DE", "FR")
                .others("other")
                .aggregate(ORDER.quantity.sum());
        // end snippet
        // snippet: fields
        Flow<Row> doubles = orders.cast(Fields.ofType(Type::isNumeric).except(Fields.of("id")), Scalar.FLOAT64);
        // end snippet
        assertThat(column(joined.sortBy(ORDER.id), "found"))
                .containsExactly("both", "both", "both", "left_only", "both");
        assertThat(column(running, "spent").get(4)).isEqualTo(new BigDecimal("17.50"));
        assertThat(wide.filter(ORDER.customerId.eq(7)).single().values()).containsExactly(7L, 5L, 5L, null);
        assertThat(doubles.limit(1).single().get("price")).isEqualTo(10.5);
    }

    @Test
    void aJobWritesTwiceFromOneRead() {
        String url = "jdbc:h2:" + folder.resolve("shop");
        // snippet: job
        Report report = Job.create()
                .write(revenue(orders, customers), folder + "/revenue.parquet")
                .write(orders, Jdbc.table(url, "orders").upsert())
                .threads(4)
                .run();
        // end snippet
        assertThat(report.rowsRead()).isEqualTo(8);
        assertThat(Flow.read(Jdbc.table(url, "orders"), ORDER).sortBy(ORDER.id).toList())
                .isEqualTo(orders.toList());
        assertThat(Flow.read(folder.resolve("revenue.parquet"), REVENUE).count())
                .isEqualTo(2);
    }

    @Test
    void oneTableNameInTwoDatabasesIsTwoSinks() {
        JdbcDataSource first = new JdbcDataSource();
        first.setURL("jdbc:h2:" + folder.resolve("first"));
        JdbcDataSource second = new JdbcDataSource();
        second.setURL("jdbc:h2:" + folder.resolve("second"));
        Job once = Job.create().write(customers, Jdbc.table(first, "t"));
        assertThatThrownBy(once.write(customers, Jdbc.table(first, "t"))::check)
                .hasMessageContaining("writes here twice");
        assertThat(once.write(customers, Jdbc.table(second, "t")).run().rowsWritten())
                .isEqualTo(6);
        assertThat(Flow.read(Jdbc.table(second, "t"), CUSTOMER).count()).isEqualTo(3);
    }

    @Test
    void aWriterPublishesOnlyOnCommit() throws IOException {
        String file = folder + "/out/customers.csv";
        // snippet: writer
        try (RecordWriter<Customer> writer = Flow.writer(file, CUSTOMER)) {
            writer.write(new Customer(1, "retail"));
            writer.commit();
        }
        // end snippet
        try (RecordWriter<Customer> abandoned = Flow.writer(file, CUSTOMER)) {
            LongStream.range(0, 20_000).forEach(id -> abandoned.write(new Customer(id, "lost")));
        }
        try (RecordWriter<Customer> failed = Flow.writer(file, CUSTOMER)) {
            failed.write(new Customer(2, "fine"));
            failed.write(new Customer(3, null));
            assertThatThrownBy(failed::commit).hasMessageContaining("row 2: column \"segment\"");
            assertThatThrownBy(failed::commit).isInstanceOf(JobException.class);
        }
        assertThat(Path.of(file)).hasContent("id,segment\n1,retail\n");
        try (Stream<Path> files = Files.list(folder.resolve("out"))) {
            assertThat(files).hasSize(1);
        }
    }

    @Test
    void aTypedFieldMatchesAnOwnerlessColumn() {
        Flow<Row> inferred = Flow.read(folder.resolve("orders-1.csv"));
        assertThat(inferred.filter(ORDER.customerId.eq(7)).count()).isEqualTo(3);
    }
}
