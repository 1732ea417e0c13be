package dev.schemas.flow;

import static dev.schemas.Exprs.col;
import static dev.schemas.Exprs.count;
import static dev.schemas.Exprs.using;
import static dev.schemas.flow.Fixtures.numbers;
import static dev.schemas.flow.Fixtures.row;
import static dev.schemas.flow.Fixtures.rows;
import static dev.schemas.flow.Fixtures.type;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.Exprs;
import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.Report;
import dev.schemas.Row;
import dev.schemas.error.DataException;
import dev.schemas.error.JobException;
import dev.schemas.error.ValidationException;
import dev.schemas.flow.Fixtures.Cut;
import dev.schemas.flow.Fixtures.Memory;
import dev.schemas.io.FilterHint;
import dev.schemas.type.Comparison;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Order, errors, stopping and commits, with small batches on many threads. */
@Timeout(60)
class EngineTest {
    private static final Job MANY = Job.create().threads(6);

    private static Flow<Row> failingAt(Flow<Row> numbers, long n) {
        return numbers.check("not " + n, col("n").ne(n));
    }

    @Test
    void rowsArriveInOrderOnTheCallersThread() {
        List<Long> seen = new ArrayList<>();
        Set<Thread> consumers = new HashSet<>();
        MANY.forEach(numbers(20_000, 7).flow().filter(row -> row.getLong("n") % 3 != 0), row -> {
            seen.add(row.getLong("n"));
            consumers.add(Thread.currentThread());
        });
        assertThat(seen)
                .isEqualTo(LongStream.range(0, 20_000)
                        .filter(n -> n % 3 != 0)
                        .boxed()
                        .toList());
        assertThat(consumers).containsExactly(Thread.currentThread());
    }

    @Test
    void stepsRunOnSeveralThreadsAtOnce() {
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        CountDownLatch three = new CountDownLatch(3);
        Flow<Row> flow = numbers(100, 1).flow().filter(row -> {
            if (threads.add(Thread.currentThread())) {
                three.countDown();
            }
            try {
                return three.await(30, TimeUnit.SECONDS);
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        });
        assertThat(MANY.count(flow)).isEqualTo(100);
    }

    @Test
    void tenRowsStartNoThread() {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        Set<Thread> during = new HashSet<>();
        RowType type = type("n", Scalar.INT64);
        Flow<Row> ten = Flow.of(
                type, LongStream.range(0, 10).mapToObj(n -> Row.of(type, n)).toList());
        MANY.forEach(
                ten.countBy("n").sortBy("n"),
                row -> during.addAll(Thread.getAllStackTraces().keySet()));
        assertThat(during)
                .isNotEmpty()
                .allMatch(thread -> before.contains(thread) || !thread.getName().startsWith("schemas"));
    }

    @Test
    void theFirstBadRowInInputOrderFailsTheJobWhicheverStepFindsIt() {
        for (int batchSize : new int[] {3, 50, 5000}) {
            Flow<Row> flow =
                    failingAt(failingAt(failingAt(numbers(5000, batchSize).flow(), 4000), 1203), 1201);
            assertThatThrownBy(() -> MANY.count(flow))
                    .isInstanceOf(DataException.class)
                    .hasMessageStartingWith("cut:1202: the row fails the check \"not 1201\"");
        }
    }

    @Test
    void anErrorStopsTheSourceAndClosesIt() {
        Cut source = numbers(100_000, 10);
        assertThatThrownBy(() -> MANY.count(failingAt(source.flow(), 55).sortBy("n")))
                .isInstanceOf(DataException.class);
        assertThat(source.chunks.get()).isLessThan(100);
        assertThat(source.closed.get()).isEqualTo(source.opened.get()).isPositive();
    }

    @Test
    void whatTheCallerThrowsPassesThroughAndClosesTheSource() {
        Cut source = numbers(10_000, 10);
        assertThatThrownBy(() -> MANY.forEach(source.flow(), row -> {
                    throw new IllegalStateException("mine");
                }))
                .isInstanceOf(IllegalStateException.class);
        assertThat(source.closed.get()).isEqualTo(source.opened.get()).isPositive();
    }

    @Test
    void limitStopsTheSourceAndNeverRejectsLaterRows() {
        for (int batchSize : new int[] {1, 5, 100}) {
            Cut source = numbers(100_000, batchSize);
            assertThat(MANY.toList(failingAt(source.flow(), 5).limit(5))).hasSize(5);
            assertThat(source.chunks.get()).isLessThan(100);
            assertThat(source.closed.get()).isEqualTo(source.opened.get());
            assertThatThrownBy(() -> MANY.toList(failingAt(source.flow(), 4).limit(5)))
                    .isInstanceOf(DataException.class);
        }
    }

    @Test
    void aStreamIsLazyAndClosingItClosesTheSource() {
        Cut source = numbers(100_000, 10);
        try (Stream<Row> rows = MANY.stream(source.flow())) {
            assertThat(source.opened.get()).isZero();
            assertThat(rows.skip(25).findFirst().orElseThrow().getLong("n")).isEqualTo(25);
        }
        assertThat(source.chunks.get()).isLessThan(100);
        assertThat(source.closed.get()).isEqualTo(1);
    }

    @Test
    void severalWritesShareOneReadEvenBeyondTheMemoryBudget() {
        Cut source = numbers(30_000, 500);
        Flow<Row> numbers = source.flow();
        Memory all = new Memory("all");
        Memory total = new Memory("total");
        Report report = MANY.memory(100_000)
                .write(numbers.aggregate(col("n").sum()), total)
                .write(numbers, all)
                .run();
        assertThat(source.opened.get()).isEqualTo(2);
        assertThat(total.committed).containsExactly(row(449_985_000L));
        assertThat(all.committed)
                .isEqualTo(LongStream.range(0, 30_000).mapToObj(Fixtures::row).toList());
        assertThat(report.rowsRead()).isEqualTo(30_000);
        assertThat(report.rowsWritten()).isEqualTo(30_001);
    }

    @Test
    void noSinkCommitsUnlessAllAreStaged() {
        Flow<Row> numbers = numbers(100, 10).flow();
        Memory first = new Memory("first");
        Memory second = new Memory("second");
        assertThatThrownBy(MANY.write(numbers, first).write(failingAt(numbers, 99), second)::run)
                .isInstanceOf(DataException.class);
        assertThat(first.calls).containsExactly("finish", "close", "abort");
        assertThat(second.calls).containsExactly("close", "abort");
    }

    @Test
    void aFailedCommitListsWhatWasCommitted() {
        Flow<Row> numbers = numbers(10, 10).flow();
        Memory second = new Memory("second");
        second.failsToCommit = true;
        assertThatThrownBy(MANY.write(numbers, new Memory("first")).write(numbers, second)::run)
                .hasMessage("second: the disk is full; already committed: first");
        assertThat(second.calls).endsWith("abort");
    }

    @Test
    void checkListsTheProblemsOfAllSourcesAndSinks() {
        Flow<Row> missing = Flow.read(numbers(1, 1), type("m", Scalar.INT64));
        Flow<Row> mistyped = Flow.read(numbers(1, 1), type("n", Scalar.DATE));
        Flow<Row> twice = mistyped.alias("a").crossJoin(mistyped.alias("b"));
        assertThatThrownBy(Job.create().write(missing, new Memory("x")).write(twice, new Memory("y"))::check)
                .isInstanceOf(ValidationException.class)
                .hasMessageContainingAll(
                        "no column \"m\"",
                        "column \"n\" is long, but n is LocalDate",
                        "y: a.n and b.n would both be the column \"n\"; rename");
    }

    @Test
    void theReportCountsEachStepAndUnmatchedRows() {
        Flow<Row> joined = numbers(100, 7)
                .flow()
                .filter(col("n").ge(10))
                .join(numbers(40, 7).flow(), using("n"));
        assertThat(MANY.write(joined, new Memory("out")).run().steps())
                .filteredOn(step -> !step.name().equals("read"))
                .containsExactly(
                        new Report.StepSummary("filter", 100, 90, 0, 0, 0),
                        new Report.StepSummary("join", 130, 30, 0, 60, 0));
    }

    @Test
    void stepsBeyondTheMemoryBudgetSpillAndGiveTheSameRows() {
        Random random = new Random(9);
        // One key has half of the rows.
        List<List<Object>> rows = IntStream.range(0, 40_000)
                .mapToObj(i -> row(i, random.nextBoolean() ? 7 : random.nextInt(30_000), "text " + random.nextInt(999)))
                .toList();
        Flow<Row> big = new Cut(type("i", Scalar.INT32, "k", Scalar.INT32, "s", Scalar.TEXT), rows, 200).flow();
        Flow<Row> few = numbers(40, 9).flow().add("odd", col("n").times(900).plus(7));
        List<Flow<Row>> flows = List.of(
                big.sortBy("k"),
                big.sortBy(col("i").desc()),
                big.select("k", "s").distinct().sortBy("k", "s"),
                big.groupBy("k")
                        .aggregate(count(), col("s").first(), col("i").sum())
                        .sortBy("k"),
                few.fullJoin(big, col("odd").eq(col("k"))).sortBy("n", "i"),
                few.antiJoin(big, col("odd").eq(col("k")).and(col("i").gt(col("odd"))))
                        .sortBy("n"),
                big.add("before", col("i").lag(1).over(Exprs.partitionBy(col("s")))));
        for (Flow<Row> flow : flows) {
            Memory sink = new Memory("out");
            Report report = MANY.memory(400_000).write(flow, sink).run();
            assertThat(sink.committed.equals(rows(flow))).as(flow.explain()).isTrue();
            assertThat(report.peakMemory()).isBetween(1L, 400_000L);
            assertThat(report.spilledBytes()).isPositive();
        }
    }

    @Test
    void aSpilledRowKeepsItsOrigin() {
        assertThatThrownBy(() -> MANY.memory(100_000)
                        .count(failingAt(numbers(20_000, 100).flow().sortBy(col("n").desc()), 77)))
                .hasMessageStartingWith("cut:78: ");
    }

    @Test
    void aTopSortHoldsOnlyItsRows() {
        Flow<Row> top = numbers(400_000, 1000).flow().sortBy(col("n").desc()).limit(3);
        assertThat(MANY.memory(3 << 20).toList(top))
                .extracting(row -> row.getLong("n"))
                .containsExactly(399_999L, 399_998L, 399_997L);
        assertThat(top.explain()).contains("keeps only the first 3 rows");
    }

    @Test
    void anInterruptCancelsTheJob() {
        Memory sink = new Memory("out");
        Thread caller = Thread.currentThread();
        Flow<Row> flow = numbers(10_000, 10).flow().filter(row -> {
            if (row.getLong("n") == 100) {
                caller.interrupt();
            }
            return true;
        });
        assertThatThrownBy(MANY.write(flow, sink)::run)
                .isInstanceOf(JobException.class)
                .hasMessageContaining("cancelled");
        assertThat(Thread.interrupted()).isTrue();
        assertThat(sink.calls).containsExactly("close", "abort");
    }

    @Test
    void manyGroupsOnManyThreadsAreMergedByHash() {
        Flow<Row> numbers = numbers(400_000, 2000).flow();
        Flow<Row> counts = numbers.union(numbers).countBy("n");
        assertThat(MANY.toList(counts.aggregate(
                                count(), col("count").min(), col("count").max()))
                        .get(0)
                        .values())
                .containsExactly(400_000L, 2L, 2L);
    }

    @Test
    void aLargeSortIsStableAndAgreesWithTheJdk() {
        Random random = new Random(5);
        List<List<Object>> rows = IntStream.range(0, 120_000)
                .mapToObj(i -> row(
                        "a long shared prefix " + random.nextInt(300),
                        random.nextInt(9) == 0 ? null : Math.floor(random.nextGaussian() * 20) + 0.0,
                        i))
                .toList();
        Flow<Row> sorted = new Cut(type("s", Scalar.TEXT, "d?", Scalar.FLOAT64, "i", Scalar.INT32), rows, 3000)
                .flow()
                .sortBy(col("s"), col("d").desc());
        Comparator<List<Object>> order = Comparator.<List<Object>, String>comparing(row -> (String) row.get(0))
                .thenComparing(row -> (Double) row.get(1), Comparator.nullsLast(Comparator.reverseOrder()));
        assertThat(MANY.toList(sorted).stream()
                        .map(Row::values)
                        .toList()
                        .equals(rows.stream().sorted(order).toList()))
                .isTrue();
    }

    @Test
    void unusedColumnsArePrunedAndFiltersHinted() {
        Cut source = new Cut(type("a", Scalar.INT32, "b", Scalar.TEXT, "c", Scalar.INT64), List.of(row(1, "x", 2L)), 1);
        Flow<Row> flow = source.flow().filter(col("c").gt(1)).select("a");
        assertThat(rows(flow)).containsExactly(row(1));
        assertThat(source.requests.get(0).used()).containsExactlyInAnyOrder(0, 2);
        assertThat(source.requests.get(0).hints()).containsExactly(new FilterHint(2, Comparison.GT, 1L));
        assertThat(flow.explain()).contains("pruned: b", "pushed down: c gt 1");
        assertThat(source.flow()
                        .filter(row -> true)
                        .filter(col("c").gt(1))
                        .select("a")
                        .explain())
                .contains("a lambda")
                .doesNotContain("pruned", "pushed");
        assertThat(source.flow()
                        .check("c", col("a").gt(0))
                        .filter(col("c").gt(1))
                        .explain())
                .doesNotContain("pushed");
    }

    @Test
    void anUnusedColumnIsStillChecked() {
        Flow<Row> narrow = Flow.read(numbers(200, 50), type("n", Scalar.INT8));
        assertThatThrownBy(narrow::count)
                .hasMessage("cut:129: column \"n\": \"128\" is outside the range -128 to 127 (n is byte)");
    }
}
