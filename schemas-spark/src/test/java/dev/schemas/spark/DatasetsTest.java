package dev.schemas.spark;

import static dev.schemas.spark.EverythingSchema.EVERYTHING;
import static dev.schemas.spark.SaleSchema.SALE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.Report;
import dev.schemas.Row;
import dev.schemas.annotation.Decimal;
import dev.schemas.annotation.Precision;
import dev.schemas.annotation.Schema;
import dev.schemas.error.DataException;
import dev.schemas.error.ValidationException;
import dev.schemas.parquet.Parquet;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Flows become Spark's datasets, and the other way round. */
class DatasetsTest {
    enum Size {
        SMALL,
        LARGE
    }

    @Schema
    record Everything(
            boolean flag,
            byte tiny,
            short small,
            float ratio,
            double weight,
            @Decimal(precision = 30, scale = 2) BigDecimal total,
            String text,
            Size size,
            UUID key,
            URI link,
            LocalDate day,
            LocalTime clock,
            LocalDateTime wall,
            Instant moment,
            @Precision(9) Instant exact,
            Duration span,
            Optional<Sale> last,
            List<Sale> all,
            Map<String, List<Integer>> sizes) {}

    private static final Sale SOLD = new Sale(7, "north", 2, Optional.of(5));

    private static final List<Everything> ROWS = List.of(
            everything(
                    Optional.of(SOLD),
                    List.of(SOLD, new Sale(8, "south", 1, Optional.empty())),
                    Map.of("a", List.of(1, 2))),
            everything(Optional.empty(), List.of(), Map.of()));

    private final SparkSession session = Sessions.local();
    private final SparkEngine engine = Sessions.smallTasks();

    private static Everything everything(Optional<Sale> last, List<Sale> all, Map<String, List<Integer>> sizes) {
        return new Everything(
                true,
                (byte) -3,
                (short) 300,
                0.1f,
                Double.NaN,
                new BigDecimal("1234567890123456789012345678.90"),
                "é😀",
                Size.LARGE,
                new UUID(1, 2),
                URI.create("urn:a"),
                LocalDate.of(1500, 1, 1),
                LocalTime.of(1, 2, 3),
                LocalDateTime.of(1582, 10, 10, 2, 30),
                Instant.parse("1969-12-31T23:59:59.999999Z"),
                Instant.parse("2024-01-01T00:00:00.000000001Z"),
                Duration.ofNanos(5),
                last,
                all,
                sizes);
    }

    @Test
    void aRecordGivesItsStructType() {
        assertThat(SparkEngine.structType(SALE).toDDL())
                .isEqualTo("id BIGINT NOT NULL,shop STRING NOT NULL,quantity INT NOT NULL,discount INT");
    }

    @Test
    void sparkSeesEveryValueAsWhatItIsAndGivesItBack() {
        Dataset<org.apache.spark.sql.Row> dataset = engine.toDataset(Flow.of(EVERYTHING, ROWS));

        assertThat(dataset.schema()).isEqualTo(SparkEngine.structType(EVERYTHING));
        assertThat(dataset.selectExpr(
                                "concat_ws('|', total, text, size, key, day, clock, wall, unix_micros(moment), exact, span, last.shop, all[1].id, sizes['a'][1])")
                        .first()
                        .getString(0))
                .isEqualTo(
                        "1234567890123456789012345678.90|é😀|LARGE|00000000-0000-0001-0000-000000000002|1500-01-01|01:02:03|1582-10-10 02:30:00|-1|2024-01-01T00:00:00.000000001Z|5|north|8|2");
        assertThat(Job.create().on(engine).toList(SparkEngine.toFlow(dataset, EVERYTHING)))
                .isEqualTo(ROWS);
        assertThat(SparkEngine.toFlow(dataset, EVERYTHING).toList()).isEqualTo(ROWS);
    }

    @Test
    void eachReadsTheOthersParquet(@TempDir Path folder) {
        Flow<Row> flow = Flow.of(EVERYTHING, ROWS).remove(EVERYTHING.exact);
        Job.create().on(engine).write(flow, folder.resolve("ours.parquet")).run();

        Dataset<org.apache.spark.sql.Row> read =
                session.read().parquet(folder.resolve("ours.parquet").toString());
        read.coalesce(1)
                .write()
                .option("compression", "zstd")
                .parquet(folder.resolve("theirs").toString());

        assertThat(read.toJSON().collectAsList())
                .hasSize(2)
                .isEqualTo(engine.toDataset(flow).toJSON().collectAsList());
        assertThat(Flow.read(folder.resolve("theirs"), flow.rowType()).toList()).isEqualTo(flow.toList());
    }

    @Test
    void aDatasetIsBoundAndCheckedLikeAnySource(@TempDir Path folder) {
        Dataset<org.apache.spark.sql.Row> dataset = session.sql(
                "select id as ID, if(id = 7, cast(x'ff' as string), 's') as shop, id as quantity, interval 1 day as other from range(0, 10, 1, 2)");
        Flow<Sale> sales = SparkEngine.toFlow(dataset, SALE);

        assertThatThrownBy(() -> engine.toDataset(sales))
                .isInstanceOf(DataException.class)
                .hasMessageStartingWith("the Dataset, partition 0, row 1: column \"quantity\"");
        assertThat(engine.toDataset(sales, Job.create().rejects(folder.resolve("rejects.csv")))
                        .count())
                .isEqualTo(8);
        assertThat(Flow.read(folder.resolve("rejects.csv")).stream().map(row -> row.get("field")))
                .containsExactly("quantity", "shop");
        assertThatThrownBy(() -> SparkEngine.toFlow(dataset))
                .isInstanceOf(ValidationException.class)
                .hasMessageContaining("\"other\" holds INTERVAL DAY");
        assertThatThrownBy(SparkEngine.toFlow(dataset.drop("shop"), SALE)::count)
                .isInstanceOf(ValidationException.class)
                .hasMessageContaining("shop");
    }

    @Test
    void theManualsExamplesRun(@TempDir Path folder) throws IOException {
        Flow<Sale> sales = Sale.files(folder.resolve("in"), Map.of());
        String output = folder.resolve("out").toString();
        String rejects = folder.resolve("rejects.csv").toString();

        // snippet: run on Spark
        Report report = Job.create()
                .on(SparkEngine.of(session))
                .rejects(rejects)
                .write(
                        sales.filter(sale -> sale.quantity() > 1),
                        Parquet.dataset(output).partitionBy(SALE.shop))
                .run();
        // end snippet

        // snippet: datasets
        var dataset = SparkEngine.of(session).toDataset(sales);
        Flow<Sale> large = SparkEngine.toFlow(dataset.where("quantity > 1"), SALE);
        StructType schema = SparkEngine.structType(SALE);
        // end snippet

        assertThat(report.rowsWritten())
                .isPositive()
                .isEqualTo(large.count())
                .isEqualTo(session.read().schema(schema).parquet(output).count());
    }
}
