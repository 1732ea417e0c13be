package rejects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static rejects.SaleSchema.SALE;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.Progress;
import dev.schemas.Report;
import dev.schemas.error.DataException;
import dev.schemas.error.JobException;
import dev.schemas.error.ValidationException;
import dev.schemas.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rejects, budgets, shared reads, progress, cancellation and the report. */
class JobTest {
    private Loads loads;
    private Job job;

    @BeforeEach
    void start(@TempDir Path folder) {
        loads = new Loads(folder);
        job = Job.create().rejects(loads.at("r.jsonl"));
    }

    private Flow<Sale> sales(int rows, IntPredicate bad) throws IOException {
        return Flow.read(loads.sales("in.csv", rows, bad), SALE);
    }

    private static Sale unless(Sale sale, long id) {
        if (sale.id() == id) {
            throw new IllegalStateException("not " + id);
        }
        return sale;
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void oneStreamTakesEveryKindOfBadRowInInputOrder(int threads) throws IOException {
        Flow<Sale> read = sales(40_000, id -> id == 5 || id == 39_000);
        loads.edit("in.csv", "\n4,1,", "\n4,0,");
        Flow<Sale> flow = read.check("not three", SALE.id.ne(3))
                .filter(sale -> unless(sale, 20_000) != null)
                .map(SALE, sale -> unless(sale, 2));
        Report report = job.threads(threads).write(flow, loads.at("out.csv")).run();
        assertThat(loads.entries("r.jsonl", "version", "line", "step", "field", "value"))
                .containsExactly(
                        "1|3|map|null|null",
                        "1|4|check|null|null",
                        "1|5|read|quantity|0",
                        "1|6|read|quantity|x",
                        "1|20001|filter|null|null",
                        "1|39001|read|quantity|x");
        assertThat(loads.entries("r.jsonl", "rule", "raw").get(0))
                .isEqualTo("the function threw java.lang.IllegalStateException: not 2|"
                        + "{\"id\":2,\"quantity\":1,\"price\":1234.50,\"day\":\"2024-04-03\",\"note\":null}");
        assertThat(loads.entries("r.jsonl", "rule").get(1)).contains("not three");
        assertThat(List.of(report.rowsRead(), report.rowsRejected(), report.rowsWritten()))
                .containsExactly(40_000L, 6L, 39_994L);
        assertThat(Flow.read(loads.at("out.csv"), SALE).count()).isEqualTo(39_994);
    }

    @Test
    void rawRowOfAStepHasTheColumnsThatTheJobDoesNotUse() throws IOException {
        job.count(sales(3, id -> false).check("not two", SALE.id.ne(2)).select(SALE.id));
        assertThat(loads.entries("r.jsonl", "raw")).singleElement().asString().contains("1234.50");
    }

    @Test
    void withoutARejectSinkTheFirstBadRowFails() throws IOException {
        Flow<Sale> flow = sales(60_000, id -> id >= 30_000);
        assertThatThrownBy(() -> Job.create().threads(4).count(flow))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("in.csv:30001: ");
    }

    private void assertAllowsExactly(Job budgeted, int rows, int bad) throws IOException {
        assertThat(budgeted.count(sales(rows, id -> id <= bad))).isEqualTo(rows - bad);
        Job over = budgeted.write(sales(rows, id -> id <= bad + 1), loads.write("out.csv", "old"));
        assertThatThrownBy(over::run)
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("the budget is " + bad, "r.jsonl", "in.csv:2");
        assertThat(Path.of(loads.at("out.csv"))).hasContent("old");
        assertThat(loads.entries("r.jsonl", "line")).hasSize(bad + 1);
    }

    @Test
    void budgetIsOnePercentAndAtLeastTenUnlessSet() throws IOException {
        assertAllowsExactly(job, 100, 10);
        assertAllowsExactly(job, 5000, 50);
        assertAllowsExactly(job.rejectBudget(3), 5000, 3);
        assertAllowsExactly(job.rejectBudget(0), 10, 0);
        assertAllowsExactly(job.rejectRatio(0.29), 100, 29);
    }

    @Test
    void budgetAndRatioBothApplyInEitherOrder() throws IOException {
        assertAllowsExactly(job.rejectBudget(3).rejectRatio(0.5), 100, 3);
        assertAllowsExactly(job.rejectRatio(0.02).rejectBudget(50), 100, 2);
    }

    @Test
    void cleanSourceDoesNotWidenTheBudgetOfAnother() throws IOException {
        Flow<Sale> both =
                sales(100, id -> id <= 11).union(Flow.read(loads.sales("clean.csv", 10_000, id -> false), SALE));
        assertThatThrownBy(() -> job.count(both)).hasMessageContaining("in.csv: 11 of 100 rows");
    }

    @Test
    void rejectingEveryRowFails() throws IOException {
        Flow<Sale> flow = sales(3, id -> true);
        assertThatThrownBy(() -> job.rejectRatio(1).count(flow)).hasMessageContaining("every row was rejected");
    }

    @Test
    void rejectsAreWrittenWhenDamageLaterFailsTheJob() throws IOException {
        Flow<Sale> flow = sales(5, id -> id == 2);
        Files.writeString(Path.of(loads.at("in.csv")), "6,1,1,2024-04-03,\"open", StandardOpenOption.APPEND);
        assertThatThrownBy(() -> job.write(flow, loads.at("out.csv")).run()).hasMessageContaining("never closed");
        assertThat(loads.entries("r.jsonl", "line")).containsExactly("3");
        assertThat(loads.folder().toFile().list()).containsExactlyInAnyOrder("in.csv", "r.jsonl");
    }

    @Test
    void cleanRunLeavesNoRejectsOfAnEarlierOne() throws IOException {
        job.count(sales(5, id -> id == 2));
        job.count(sales(5, id -> false));
        assertThat(loads.entries("r.jsonl", "line")).isEmpty();
    }

    @Test
    void severalSinksShareOneReadAndRejectARowOnce() throws IOException {
        AtomicLong seen = new AtomicLong();
        Flow<Sale> shared = sales(30_000, id -> id == 7).filter(sale -> seen.incrementAndGet() > 0);
        Report report = job.write(shared, loads.at("all.parquet"))
                .write(shared.filter(SALE.id.le(10)), loads.at("few.json"))
                .run();
        assertThat(seen).hasValue(29_999);
        assertThat(report.rowsRead()).isEqualTo(30_000);
        assertThat(loads.entries("r.jsonl", "line")).containsExactly("8");
        assertThat(Flow.read(loads.at("all.parquet"), SALE).count()).isEqualTo(29_999);
        assertThat(Flow.read(loads.at("few.json"), SALE).count()).isEqualTo(9);
    }

    @Test
    void failureOfALaterSinkCommitsNone() throws IOException {
        Flow<Sale> flow = sales(5, id -> false);
        Job both = job.write(flow, loads.write("first.csv", "old"))
                .write(flow, Json.file(loads.at("second.json")).document());
        assertThatThrownBy(both::run).hasMessageContaining("exactly one row");
        assertThat(Path.of(loads.at("first.csv"))).hasContent("old");
    }

    @Test
    void checkListsEveryProblemAndChangesNothing() throws IOException {
        Job wrong = job.write(Flow.read(loads.write("a.csv", "id,quantity,prize,day\n"), SALE), loads.at("one.csv"))
                .write(Flow.read(loads.at("missing.jsonl"), SALE), loads.at("one.csv"));
        assertThatThrownBy(wrong::check)
                .isInstanceOf(ValidationException.class)
                .hasMessageContainingAll("prize", "missing.jsonl", "twice");
        job.write(sales(5, id -> true), loads.at("one.csv")).check();
        assertThat(loads.folder().toFile().list()).containsExactlyInAnyOrder("a.csv", "in.csv");
    }

    @ParameterizedTest
    @ValueSource(strings = {"in.csv", "copy.jsonl"})
    void progressGrowsAndEndsWithTheTotals(String input) throws IOException {
        sales(60_000, id -> false).write(loads.at("copy.jsonl"));
        List<Progress> told = new ArrayList<>();
        // The listener is told at most ten times a second, so the job must take a while.
        Flow<Sale> slow = Flow.read(loads.at(input), SALE)
                .check("not one", SALE.id.ne(1))
                .filter(sale -> sale.id() % 25_000 != 0 || pause());
        job.threads(1).onProgress(told::add).count(slow);
        assertThat(told)
                .map(Progress::rowsRead)
                .isSorted()
                .anyMatch(rows -> rows > 0 && rows < 60_000)
                .endsWith(60_000L);
        assertThat(told)
                .map(Progress::fraction)
                .isSorted()
                .anyMatch(share -> share > 0 && share < 1)
                .endsWith(1.0);
        assertThat(told).map(Progress::rowsRejected).endsWith(1L);
    }

    private static boolean pause() {
        try {
            Thread.sleep(110);
            return true;
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void cancelledJobStopsEarlyAndCommitsOnlyItsRejects(boolean byInterrupt) throws IOException {
        AtomicLong seen = new AtomicLong();
        Thread caller = Thread.currentThread();
        Flow<Sale> flow = sales(100_000, id -> id == 1).filter(sale -> {
            if (seen.incrementAndGet() == 20_000 && byInterrupt) {
                caller.interrupt();
            }
            return true;
        });
        Job cancelled = job.threads(1)
                .cancelWhen(() -> !byInterrupt && seen.get() >= 20_000)
                .write(flow, loads.at("out.csv"));
        try {
            assertThatThrownBy(cancelled::run).isInstanceOf(JobException.class);
        } finally {
            assertThat(Thread.interrupted()).isEqualTo(byInterrupt);
        }
        assertThat(seen).hasValueLessThan(50_000);
        assertThat(loads.folder().toFile().list()).containsExactlyInAnyOrder("in.csv", "r.jsonl");
        assertThat(loads.entries("r.jsonl", "line")).containsExactly("2");
    }

    @Test
    void reportExportsAsJson() throws IOException {
        String file = loads.write("in.jsonl", """
                {"id":1,"quantity":1,"price":1,"day":"2024-04-03","a \\"b\\"":1}

                {"id":2}
                """);
        Report report = job.write(Flow.read(file, SALE), loads.at("out.csv")).run();
        ObjectMapper mapper = new ObjectMapper();
        JsonNode expected = mapper.readTree("""
                {"version":1,"rowsRead":2,"rowsWritten":1,"rowsRejected":1,"skippedLines":1,"spilledBytes":0,"peakMemoryBytes":%s,"elapsedMillis":%s,
                 "sources":[{"name":%s,"rows":2,"ignoredColumns":["a \\"b\\""],"absentFields":["note"]}],
                 "steps":[{"name":"read","rowsIn":2,"rowsOut":1,"rowsRejected":1,"unmatchedLeft":0,"unmatchedRight":0}],
                 "sinks":[{"name":%s,"rows":1}]}""".formatted(
                        report.peakMemory(),
                        report.elapsed().toMillis(),
                        mapper.writeValueAsString(file),
                        mapper.writeValueAsString(loads.at("out.csv"))));
        assertThat(mapper.readTree(report.toJson())).isEqualTo(expected);
    }
}
