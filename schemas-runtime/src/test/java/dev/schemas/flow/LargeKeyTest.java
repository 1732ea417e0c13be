package dev.schemas.flow;

import static dev.schemas.Exprs.col;
import static dev.schemas.Exprs.count;
import static dev.schemas.Exprs.denseRank;
import static dev.schemas.Exprs.partitionBy;
import static dev.schemas.Exprs.rank;
import static dev.schemas.Exprs.rowNumber;
import static dev.schemas.Exprs.using;
import static dev.schemas.flow.Fixtures.flow;
import static dev.schemas.flow.Fixtures.numbers;
import static dev.schemas.flow.Fixtures.row;
import static dev.schemas.flow.Fixtures.type;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.Report;
import dev.schemas.Row;
import dev.schemas.batch.Batch;
import dev.schemas.batch.Origins;
import dev.schemas.error.JobException;
import dev.schemas.expr.Col;
import dev.schemas.expr.Expr;
import dev.schemas.expr.Projection;
import dev.schemas.expr.Window;
import dev.schemas.flow.Fixtures.Cut;
import dev.schemas.flow.Fixtures.Memory;
import dev.schemas.internal.data.BatchSource;
import dev.schemas.internal.engine.Workers;
import dev.schemas.internal.operator.UniqueChecks;
import dev.schemas.internal.plan.Read;
import dev.schemas.internal.step.Records;
import dev.schemas.io.MemoryBudget;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import dev.schemas.vector.LongVector;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Keys that are larger than the budget give what they give with ample memory, which other tests hold against DuckDB. */
class LargeKeyTest {
    private static final int BUDGET = 300_000;
    private static final Job SMALL = Job.create().threads(3).memory(BUDGET);
    private static final RowType TYPE =
            type("i", Scalar.INT32, "k?", Scalar.INT32, "s", Scalar.TEXT, "d?", Scalar.FLOAT64, "rare?", Scalar.INT32);
    private static final Flow<Row> BIG = big();

    /** The key 7 has half of the rows, null a quarter, and the key 9 a stretch at the end. */
    private static Flow<Row> big() {
        Random random = new Random(9);
        return new Cut(
                        TYPE,
                        IntStream.range(0, 24_000)
                                .mapToObj(i -> row(
                                        i,
                                        i > 20_000
                                                ? (Object) 9
                                                : random.nextBoolean()
                                                        ? (Object) 7
                                                        : random.nextBoolean() ? null : (Object) random.nextInt(3_000),
                                        "text " + random.nextInt(15_000),
                                        i % 11 == 0
                                                ? null
                                                : (Object)
                                                        (i % 501 == 0
                                                                ? Double.NaN
                                                                : random.nextInt(20_000) / 4.0 - 3_000),
                                        random.nextInt(2_000) == 0 ? i : null))
                                .toList(),
                        200)
                .flow();
    }

    static Stream<Expr> windowFunctions() {
        Window byKey = partitionBy(col("k"));
        Window sorted = byKey.orderBy(col("rare").desc(), col("s").substring(0, 7));
        Col i = col("i");
        return Stream.of(
                rowNumber().over(sorted),
                rank().over(sorted),
                denseRank().over(sorted),
                col("s").lag(1),
                col("s").lead(5_000).over(byKey),
                i.lag(30_000),
                col("rare").fillForward().over(byKey),
                col("rare").fillBackward(),
                i.sum().over(sorted.running()),
                col("s").min().over(byKey.moving(3)),
                i.sum().over(Window.ALL.rows(2_500, 900)),
                col("rare").first().over(byKey.rows(0, Window.UNBOUNDED)),
                col("d").median().over(byKey.moving(9)),
                col("d").quantile(0.3).over(byKey),
                col("s").countDistinct().over(Window.ALL),
                col("s").last().over(sorted));
    }

    @ParameterizedTest
    @MethodSource("windowFunctions")
    void aPartitionOfAWindowSpills(Expr function) {
        assertSpillsAndAgrees(BIG.add("result", function));
    }

    static Stream<Arguments> steps() {
        Projection[] statistics = {
            count(),
            col("d").median().as("median"),
            col("d").quantile(0).as("least"),
            col("d").quantile(1).as("most"),
            col("i").quantile(0.123).as("between"),
            col("s").countDistinct().as("texts"),
            col("rare").countDistinct().as("rare"),
            col("s").last().as("last")
        };
        Flow<Row> few = flow(type("k?", Scalar.INT32), row(7), row((Object) null), row(9), row(7), row(-1));
        return Stream.of(
                arguments("distinct", BIG.distinct("k")),
                arguments("head", BIG.groupBy("k").head(3)),
                arguments("tail", BIG.groupBy("k").tail(3)),
                arguments("long tail", BIG.tail(20_001)),
                arguments("groups", BIG.groupBy("k").aggregate(statistics).sortBy("k")),
                arguments("one group", BIG.aggregate(statistics)),
                arguments("lists", BIG.groupBy("k").nest("rows").sortBy("k")),
                arguments(
                        "pivot",
                        BIG.groupBy("k")
                                .pivot(col("i").lt(9_000), true, false)
                                .aggregate(col("d").median())
                                .sortBy("k")),
                arguments("describe", BIG.select("s", "k").describe().select("distinct", "min", "max")),
                arguments("full join", few.fullJoin(BIG, using("k")).sortBy("i", "k")),
                arguments("semi join", few.semiJoin(BIG, using("k")).sortBy("k")),
                arguments("anti join", few.antiJoin(BIG, using("k")).sortBy("k")),
                arguments(
                        "cardinality",
                        BIG.join(BIG.select("i"), using("i").oneToOne()).sortBy("i")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("steps")
    void aStepSpillsItsLargeKey(String name, Flow<Row> flow) {
        assertSpillsAndAgrees(flow);
    }

    @Test
    void onlyAListThatCannotFitIsRefused() {
        assertThatThrownBy(() -> Job.create()
                        .memory(1 << 20)
                        .toList(numbers(150_000, 1000).flow().aggregate(col("n").collect())))
                .isInstanceOf(JobException.class)
                .hasMessageStartingWith(
                        "groupBy: the list of one group needs more than the job's memory budget of 1 MiB");
    }

    /** Every 5th row is filtered out, every 7th is bad for an earlier step, and the last third repeats earlier keys. */
    private static Flow<Row> unique() {
        return numbers(45_000, 300)
                .flow()
                .add("key", col("n").remainder(30_000).times(1_000_003))
                .filter(col("n").remainder(5).ne(0))
                .check("seventh", col("n").lt(31_000).or(col("n").remainder(7).ne(0)))
                .as(RowType.of(
                        Field.required("n", Scalar.INT64),
                        Field.required("key", Scalar.INT64).with(new Trait.Unique())));
    }

    @Test
    void theFirstRepeatOfASpilledKeyFailsTheJob() {
        assertThatThrownBy(() -> SMALL.count(unique()))
                .hasMessageStartingWith("cut:30002: ")
                .hasMessageContaining("is in an earlier row too");
        assertThat(SMALL.count(unique().limit(24_000))).isEqualTo(24_000);
    }

    @Test
    void repeatsOfSpilledKeysAreRejectedInOrderWithOtherBadRows() {
        Memory expected = new Memory("rejects");
        Memory rejects = new Memory("rejects");
        Memory kept = new Memory("out");
        Job.create().rejects(expected).rejectRatio(1).count(unique());
        Report report =
                SMALL.rejects(rejects).rejectRatio(1).write(unique(), kept).run();
        assertThat(report.spilledBytes()).isPositive();
        assertThat(kept.committed.size()).isEqualTo(24_000);
        assertThat(rejects.committed.size()).isEqualTo(12_000);
        assertThat(rejects.committed.equals(expected.committed)).isTrue();
    }

    @Test
    void checksOutsideAJobFindTheFirstRepeatOfASpilledKey() {
        RowType type = RowType.of(Field.required("key", Scalar.INT64).with(new Trait.Unique()));
        try (Workers workers = new Workers(2, new MemoryBudget(BUDGET), () -> false)) {
            UniqueChecks checks =
                    new UniqueChecks(Records.unique(new Read(new BatchSource(type, List.of()), type)), workers);
            for (long from = 0; from < 60_000; from += 1_000) {
                long[] keys = LongStream.range(from, from + 1_000)
                        .map(n -> n % 50_500 * 1_000_003)
                        .toArray();
                checks.add(new Batch(
                        keys.length,
                        List.of(new LongVector(keys.length, keys, null)),
                        Origins.rows("records", from + 1)));
            }
            assertThatThrownBy(checks::finish).hasMessageStartingWith("records, row 50501: ");
        }
    }

    @Test
    void aLongListThatIsRepeatedComesInSmallBatches() {
        RowType type = type("k", Scalar.INT64, "list?", new ListType(Scalar.INT64, false));
        List<List<Object>> rows = LongStream.range(0, 4_000)
                .mapToObj(k -> row(k, k == 0 ? Collections.nCopies(20_000, 1L) : null))
                .toList();
        Flow<Row> lists = new Cut(type, rows, 2_000).flow();
        Flow<Row> zeros = numbers(1_000, 1_000).flow().add("k", col("n").times(0));
        for (Flow<Row> flow : List.of(
                zeros.join(lists, using("k")),
                lists.join(zeros, using("k")),
                lists.limit(1_000).add("filled", col("list").fillForward()))) {
            AtomicLong largest = new AtomicLong();
            assertThat(flow.mapVectors(flow.rowType(), batch -> {
                                largest.accumulateAndGet(batch.bytes(), Math::max);
                                return List.of(batch);
                            })
                            .count())
                    .isEqualTo(1_000);
            assertThat(largest).hasValueBetween(160_000, 2 * Batch.TARGET_BYTES);
        }
    }

    private static void assertSpillsAndAgrees(Flow<Row> flow) {
        Memory expected = new Memory("out");
        Memory actual = new Memory("out");
        assertThat(flow.write(expected).spilledBytes()).isZero();
        Report report = SMALL.write(flow, actual).run();
        assertThat(actual.committed.size()).isEqualTo(expected.committed.size());
        for (int row = 0; row < actual.committed.size(); row++) {
            if (!actual.committed.get(row).equals(expected.committed.get(row))) {
                assertThat(actual.committed.get(row)).as("row %d", row).isEqualTo(expected.committed.get(row));
            }
        }
        assertThat(report.spilledBytes()).isPositive();
        assertThat(report.peakMemory()).isBetween(1L, (long) BUDGET);
    }
}
