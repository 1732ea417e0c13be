package dev.schemas.spark;

import static dev.schemas.Exprs.*;
import static dev.schemas.Exprs.col;
import static dev.schemas.spark.SaleSchema.SALE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.Report;
import dev.schemas.Row;
import dev.schemas.Table;
import dev.schemas.error.ValidationException;
import dev.schemas.function.UserAggregate;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each step gives, over five tasks, the rows that it gives locally, in their order. */
class StepsTest {
    private static Flow<Sale> sales;

    private final Job job = Job.create().on(Sessions.smallTasks());

    private static final class Initials implements UserAggregate<String, String, String> {
        @Override
        public String start() {
            return "";
        }

        @Override
        public String add(String state, String shop) {
            return state + shop.charAt(1);
        }

        @Override
        public String merge(String first, String second) {
            return first + second;
        }

        @Override
        public String finish(String state) {
            // The parts of a group are merged in any order.
            char[] letters = state.toCharArray();
            Arrays.sort(letters);
            return new String(letters);
        }
    }

    @BeforeAll
    static void write(@TempDir Path folder) throws IOException {
        sales = Sale.files(folder, Map.of());
    }

    static Stream<Named<Flow<?>>> orderedFlows() {
        Flow<Row> shops = sales.filter(SALE.quantity.gt(4))
                .groupBy(SALE.shop)
                .aggregate(count().as("n"))
                .filter(col("n").gt(5));
        int factor = 3;
        return Stream.of(
                Named.of("limit in the first task", sales.limit(7)),
                Named.of(
                        "limit in a later task",
                        sales.filter(SALE.quantity.eq(2)).limit(41)),
                Named.of("limit at a task's end", sales.limit(120)),
                Named.of("limit past the end", sales.limit(1000)),
                Named.of("limit of none", sales.limit(0)),
                Named.of("slice", sales.slice(55, 190)),
                Named.of("slice to the end", sales.slice(119, Long.MAX_VALUE)),
                Named.of("tail", sales.tail(70)),
                Named.of("pick", sales.pick(299, 3, 60, 3, 400)),
                Named.of("sample", sales.sample(0.3, 11)),
                Named.of("row numbers", sales.filter(SALE.quantity.ne(3)).add("n", rowNumber())),
                Named.of(
                        "row numbers under a limit",
                        sales.union(sales.limit(3)).add("n", rowNumber()).slice(298, 302)),
                Named.of("fills", sales.add("f", SALE.discount.fillForward()).add("b", SALE.discount.fillBackward())),
                Named.of("lag in groups", sales.add("l", SALE.id.lag(1).over(partitionBy(SALE.shop)))),
                Named.of(
                        "running sum",
                        sales.add(
                                "s",
                                SALE.quantity
                                        .sum()
                                        .over(partitionBy(SALE.discount).running()))),
                Named.of("first of each key", sales.distinct(SALE.shop, SALE.quantity)),
                Named.of("last of each group", sales.groupBy(SALE.shop).tail(2)),
                Named.of("stable sort", sales.sortBy(SALE.quantity.desc())),
                Named.of("sort by one value", sales.sortBy(value(1).asc())),
                Named.of(
                        "computed sort keys",
                        sales.sortBy(SALE.discount.times(-1).asc(), SALE.shop.desc())),
                Named.of("best rows", sales.sortBy(SALE.quantity.asc()).limit(70)),
                Named.of("zip", sales.slice(0, 200).zip(sales.slice(77, 277).select(SALE.id.as("later")))),
                Named.of("union", sales.filter(SALE.quantity.eq(1)).union(sales)),
                Named.of(
                        "ordered aggregates",
                        sales.groupBy(SALE.shop)
                                .aggregate(
                                        SALE.id.first().as("a"), SALE.id.last().as("z"))
                                .sortBy("shop")),
                Named.of(
                        "nest and explode",
                        sales.groupBy(SALE.shop).nest("all").sortBy("shop").explode("all")),
                Named.of(
                        "user aggregate",
                        sales.aggregate(SALE.shop
                                .aggregate(String.class, new Initials())
                                .as("initials"))),
                Named.of(
                        "pivot",
                        sales.groupBy(SALE.shop)
                                .pivot(SALE.quantity, 1, 2, 3, 4, 5)
                                .aggregate(count())
                                .sortBy("shop")),
                Named.of("describe", sales.select(SALE.shop).describe()),
                Named.of(
                        "nest join", shops.nestJoin(sales, using("shop"), "all").sortBy("shop")),
                Named.of("cross join", sales.crossJoin(shops.select("n")).sortBy("id", "n")),
                Named.of(
                        "declared cardinality",
                        sales.leftJoin(shops, using("shop").manyToOne()).sortBy("id")),
                Named.of(
                        "lambdas",
                        sales.filter(sale -> sale.id() % factor != 0)
                                .map(
                                        SALE,
                                        sale -> new Sale(
                                                sale.id() * factor, sale.shop(), sale.quantity(), sale.discount()))
                                .flatMap(SALE, sale -> Collections.nCopies(sale.quantity(), sale))
                                .mapBatches(SALE, batch -> batch)
                                .add("twice", returning(String.class).apply(SALE.shop, shop -> shop + shop))));
    }

    @ParameterizedTest
    @MethodSource("orderedFlows")
    void givesTheLocalRowsInOrder(Flow<?> flow) {
        assertThat(job.toList(flow)).isEqualTo(flow.toList());
    }

    @Test
    void recordsInMemoryNeedNotBeSerializable() {
        List<Sale> many = LongStream.range(0, 10_000)
                .mapToObj(id -> new Sale(id, "s", 1, Optional.empty()))
                .toList();

        assertThat(job.toList(Flow.of(SALE, many))).isEqualTo(many);
        assertThat(job.count(Table.of(SALE, many).filter(SALE.id.ge(10)))).isEqualTo(9_990);
        Iterable<Sale> endless = () -> Stream.generate(() -> many.get(0)).iterator();
        assertThat(job.count(Flow.of(SALE, endless).limit(5))).isEqualTo(5);
    }

    @Test
    void aResultLargerThanOneFetchComesWholeAndInOrder() {
        // The one task of the first file gives 45 batches of 1 MiB.
        Flow<Row> wide = sales.limit(45)
                .mapVectors(
                        SALE.rowType(),
                        batch -> IntStream.range(0, batch.size())
                                .mapToObj(row -> batch.slice(row, row + 1))
                                .toList())
                .add("text", returning(String.class).apply(SALE.shop, shop -> shop.repeat(1 << 19)));

        try (Stream<Row> rows = job.stream(wide)) {
            assertThat(rows.map(row -> row.get("id")))
                    .isEqualTo(LongStream.range(0, 45).boxed().toList());
        }
    }

    @Test
    void theReportIsTheLocalOne(@TempDir Path folder) {
        Flow<Row> halves = sales.filter(SALE.id.lt(400)).select(SALE.id.times(2).as("twice"));
        Flow<Row> flow = sales.fullJoin(halves, SALE.id.eq(col("twice")))
                .groupBy(SALE.shop)
                .aggregate(count().as("n"))
                .sortBy("shop")
                .add("number", rowNumber());
        Path out = folder.resolve("out.csv");

        Report local = flow.write(out);
        Report report = job.write(flow, out).run();

        assertThat(report.steps())
                .isEqualTo(local.steps())
                .anyMatch(step -> step.unmatchedLeft() == 150 && step.unmatchedRight() == 150);
        assertThat(report.sources()).isEqualTo(local.sources());
        assertThat(report.sinks()).isEqualTo(local.sinks());
        assertThat(report.peakMemory()).isPositive();
    }

    @Test
    void aLambdaThatCannotTravelIsNamedBeforeAnythingRuns(@TempDir Path folder) {
        Optional<String> shop = Optional.of("s1");
        Flow<Sale> flow = sales.filter(SALE.id.gt(1)).filter(sale -> shop.get().equals(sale.shop()));

        assertThatThrownBy(job.write(flow, folder.resolve("out.csv"))::check)
                .isInstanceOf(ValidationException.class)
                .hasMessageStartingWith(
                        "filter (step 3 of the job): the lambda in dev.schemas.spark.StepsTest"
                                + ".aLambdaThatCannotTravelIsNamedBeforeAnythingRuns holds a java.util.Optional, which cannot be sent");
        assertThat(folder).isEmptyDirectory();
    }
}
