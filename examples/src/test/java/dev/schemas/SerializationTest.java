package dev.schemas;

import static dev.schemas.Exprs.col;
import static dev.schemas.Exprs.on;
import static dev.schemas.Exprs.partitionBy;
import static dev.schemas.Exprs.rowNumber;
import static org.assertj.core.api.Assertions.assertThat;
import static shop.CustomerSchema.CUSTOMER;
import static shop.OrderSchema.ORDER;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchCodec;
import dev.schemas.batch.Rejects;
import dev.schemas.file.FileSink;
import dev.schemas.file.FileSource;
import dev.schemas.internal.engine.Workers;
import dev.schemas.internal.plan.Plan;
import dev.schemas.io.Chunk;
import dev.schemas.io.MemoryBudget;
import dev.schemas.io.Receipt;
import dev.schemas.io.Scan;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.SinkWriter;
import dev.schemas.io.Split;
import dev.schemas.io.SplitReader;
import dev.schemas.io.Staging;
import dev.schemas.io.TaskContext;
import dev.schemas.jdbc.Jdbc;
import dev.schemas.type.Scalar;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shop.Customer;
import shop.Order;

/** What another process would be sent still works after the journey. */
class SerializationTest {
    @TempDir
    Path folder;

    private final List<Order> orders = IntStream.range(0, 50)
            .mapToObj(i -> new Order(
                    i,
                    Instant.ofEpochSecond(i),
                    i % 3,
                    i % 2 == 0 ? "DE" : "FR",
                    1 + i,
                    BigDecimal.valueOf(i * 25L, 2),
                    Optional.of(URI.create("urn:n:" + i))))
            .toList();

    @SuppressWarnings("unchecked")
    private static <T> T sent(T value) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        }
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
            return (T) in.readObject();
        }
    }

    @Test
    void aPlanOfEveryKindOfStepGivesTheSameRows() throws Exception {
        Flow.of(ORDER, orders).write(folder.resolve("orders.csv"));
        Flow<Order> read = Flow.read(folder.resolve("orders.csv"), ORDER);
        Flow<Customer> customers = Flow.of(CUSTOMER, List.of(new Customer(1, "a"), new Customer(2, "b")))
                .collect();
        Flow<Row> flow = read.union(read.limit(9))
                .filter(order -> order.id() != 4)
                .set(ORDER.price, ORDER.price.times(2))
                .add("n", rowNumber())
                .add(
                        "running",
                        ORDER.quantity.sum().over(partitionBy(ORDER.country).running()))
                .leftJoin(
                        customers.map(CUSTOMER, customer -> customer),
                        on(ORDER.customerId.eq(CUSTOMER.id)).manyToOne())
                .groupBy(CUSTOMER.segment)
                .aggregate(ORDER.price.mean(), col("running").max(), col("n").median())
                .cast(Fields.allBut("segment"), Scalar.TEXT)
                .unpivot(Fields.allBut("segment"), "name", "value")
                .sortBy("segment", "name")
                .zip(read.limit(9).select("id"));
        Plan copy = sent(flow.plan());
        assertThat(new Flow<>(copy, sent(flow.shape())).toList()).hasSize(9).isEqualTo(flow.toList());
        assertThat(sent(ORDER)).isSameAs(ORDER);
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "csv.gz", "parquet"})
    void splitsSinksAndReceiptsWorkApartFromTheirMakers(String extension) throws Exception {
        String first = folder + "/first." + extension;
        String second = folder + "/second." + extension;
        Flow.of(ORDER, orders).write(first);
        Scan scan = sent(sent(new FileSource(first, null)).plan(sent(ScanRequest.all(ORDER.rowType()))));
        Staging staging = sent(FileSink.of(second)).begin(ORDER.rowType());
        try (Workers context = new Workers(1, new MemoryBudget(1 << 26), () -> false);
                SinkWriter<?> writer =
                        sent(staging.share(context).orElseThrow()).open(0, context)) {
            for (Split split : scan.splits()) {
                copy(split, writer, context);
            }
            Receipt receipt = sent(writer.finish());
            assertThat(Path.of(second)).doesNotExist();
            staging.commit(List.of(receipt));
        }
        assertThat(Flow.read(second, ORDER).toList()).isEqualTo(orders);
    }

    private static <P> void copy(Split split, SinkWriter<P> writer, TaskContext context) throws IOException {
        try (SplitReader reader = split.open(context)) {
            for (Chunk chunk = reader.next(); chunk != null; chunk = reader.next()) {
                for (Batch batch = chunk.next(Rejects.THROW); batch != null; batch = chunk.next(Rejects.THROW)) {
                    writer.append(writer.prepare(BatchCodec.decode(ORDER.rowType(), BatchCodec.encode(batch))));
                }
            }
        }
    }

    @Test
    void aTableSinkIsADescription() throws Exception {
        String url = "jdbc:h2:" + folder.resolve("db");
        Flow.of(ORDER, orders).write(sent(Jdbc.table(url, "orders")));
        assertThat(Flow.read(sent(Jdbc.table(url, "orders")), ORDER).count()).isEqualTo(50);
    }
}
