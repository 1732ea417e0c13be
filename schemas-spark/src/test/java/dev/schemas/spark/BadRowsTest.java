package dev.schemas.spark;

import static dev.schemas.Exprs.*;
import static dev.schemas.Exprs.col;
import static dev.schemas.spark.SaleSchema.SALE;
import static dev.schemas.spark.TicketSchema.TICKET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.Report;
import dev.schemas.Row;
import dev.schemas.error.DataException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Bad rows are found, set aside, counted and judged as they are locally. */
class BadRowsTest {
    private static final Map<Integer, String> THREE_BAD =
            Map.of(70, "70,s1,many,", 130, "130,s1,0,", 290, "290,s1,1,x");

    @TempDir
    Path folder;

    private final Job job = Job.create().on(Sessions.smallTasks());

    @Test
    void theFirstBadRowInInputOrderFailsTheJobEvenIfALaterTaskIsQuicker() throws IOException {
        Flow<Sale> slowAtFirst = sales(THREE_BAD).filter(sale -> {
            LockSupport.parkNanos(sale.id() == 61 ? 300_000_000 : 0);
            return true;
        });

        assertSameFailure(slowAtFirst, any -> any).hasMessageContaining("sales-1.csv:12");
    }

    @Test
    void rejectsOfReadsChecksAndLambdasAreThoseOfALocalRun() throws IOException {
        Flow<Sale> flow = sales(THREE_BAD)
                .check("not round", SALE.id.ne(100))
                .map(
                        SALE,
                        sale -> new Sale(
                                sale.id(), sale.shop(), 1 + Math.abs(1 / (int) (sale.id() - 7)), sale.discount()))
                .sortBy(value(1).dividedBy(SALE.id.minus(200)).asc());

        assertThat(assertSameRun(flow).rowsRejected()).isEqualTo(6);
    }

    @Test
    void theLaterOfEqualUniqueValuesIsRejectedWhicheverTaskHasIt() throws IOException {
        Flow<Ticket> tickets = sales(Map.of(5, "3,s1,1,", 100, "3,s2,1,", 101, "3,s3,1,", 250, "110,s4,1,"))
                .as(TICKET);

        assertThat(assertSameRun(tickets).steps())
                .filteredOn(step -> step.name().equals("unique"))
                .hasSize(2)
                .allMatch(step -> step.rowsRejected() >= 4);
        assertSameFailure(
                        sales(Map.of(100, "3,s2,1,"))
                                .set(SALE.discount, value(null))
                                .as(TICKET),
                        any -> any)
                .hasMessageContaining("sales-1.csv:42");
    }

    @Test
    void aBrokenCardinalityFailsEvenAJobWithRejects() throws IOException {
        Flow<Row> right = sales(Map.of(299, "0,s1,1,")).select(SALE.id.as("key"));
        Flow<Row> joined = Sale.files(folder.resolve("left"), Map.of())
                .join(right, on(SALE.id.eq(col("key"))).manyToOne());

        assertSameFailure(joined, this::withRejects)
                .hasMessageContaining("sales-4.csv:61")
                .hasMessageContaining("each key once");
    }

    @Test
    void aRowAfterALimitIsNeverRejected() throws IOException {
        Flow<Sale> sales = sales(THREE_BAD);

        assertThat(job.count(sales.limit(70))).isEqualTo(70);
        assertThat(job.count(sales.add("n", rowNumber()).limit(70))).isEqualTo(70);
        assertThat(withRejects(job)
                        .write(sales.limit(129), folder.resolve("a.csv"))
                        .run()
                        .rowsRejected())
                .isEqualTo(1);
        assertThat(withRejects(job)
                        .write(sales.limit(130), folder.resolve("a.csv"))
                        .run()
                        .rowsRejected())
                .isEqualTo(2);
        assertThat(Flow.read(folder.resolve("rejects.csv")).count()).isEqualTo(2);
        assertSameFailure(sales.limit(71), any -> any);
    }

    @Test
    void aBadRowUnderAZipFailsEvenAJobWithRejects() throws IOException {
        Flow<Row> numbered = sales(Map.of(70, "70,s1,many,")).select(rowNumber().as("n"));
        Flow<Sale> alsoOneShort = Sale.files(folder.resolve("other"), Map.of()).filter(SALE.id.gt(0));

        assertSameFailure(numbered.zip(alsoOneShort), this::withRejects).hasMessageContaining("sales-1.csv:12");
        assertSameFailure(sales(Map.of()).select(rowNumber().as("n")).zip(alsoOneShort), any -> any)
                .hasMessageContaining("ends after 299 rows");
    }

    @Test
    void theBudgetIsTheWholeJobsAndTheRejectsAreWrittenWhenItIsBroken() throws IOException {
        Flow<Sale> sales = sales(THREE_BAD);

        assertSameFailure(sales, any -> withRejects(any).rejectBudget(2)).hasMessageContaining("the budget is 2");
        assertThat(Flow.read(folder.resolve("rejects.csv")).count()).isEqualTo(3);
        assertSameFailure(sales, any -> withRejects(any).rejectRatio(0.005)).hasMessageContaining("3 of 300 rows");
        assertSameFailure(
                        sales.check("never", SALE.id.lt(0)),
                        any -> withRejects(any).rejectRatio(1))
                .hasMessageContaining("every row");
        assertThatThrownBy(() -> withRejects(job).rejectBudget(4).count(sales.check("never", SALE.id.lt(0))))
                .hasMessageContaining("the budget is 4");
    }

    @Test
    void aBadRecordInMemoryKeepsItsRowNumber() {
        List<Sale> given = IntStream.range(0, 9000)
                .mapToObj(id -> new Sale(id, "s", id % 4000 == 3999 ? 0 : 1, Optional.empty()))
                .toList();

        assertSameFailure(Flow.of(SALE, given), any -> any).hasMessageContaining("row 4000");
        assertThat(job.count(Flow.of(SALE, given).limit(3999))).isEqualTo(3999);
    }

    private Flow<Sale> sales(Map<Integer, String> replaced) throws IOException {
        return Sale.files(folder.resolve("in"), replaced);
    }

    private Job withRejects(Job plain) {
        return plain.rejects(folder.resolve("rejects.csv"));
    }

    /** Rejects come stage by stage, so their order may differ. */
    private Report assertSameRun(Flow<?> flow) throws IOException {
        Path out = folder.resolve("out.csv");
        Report local =
                withRejects(Job.create()).rejectBudget(100).write(flow, out).run();
        String rows = Files.readString(out);
        List<String> rejects = Files.readAllLines(folder.resolve("rejects.csv"));
        Files.delete(out);
        Files.delete(folder.resolve("rejects.csv"));

        Report report = withRejects(job).rejectBudget(100).write(flow, out).run();

        assertThat(Files.readString(out)).isEqualTo(rows);
        assertThat(Files.readAllLines(folder.resolve("rejects.csv"))).containsExactlyInAnyOrderElementsOf(rejects);
        assertThat(report.steps()).isEqualTo(local.steps());
        return report;
    }

    private AbstractThrowableAssert<?, ? extends Throwable> assertSameFailure(
            Flow<?> flow, UnaryOperator<Job> settings) {
        Path out = folder.resolve("failed.csv");
        Throwable local = catchThrowable(settings.apply(Job.create()).write(flow, out)::run);
        assertThat(local).isInstanceOf(DataException.class);
        folder.resolve("rejects.csv").toFile().delete();

        Throwable failure = catchThrowable(settings.apply(job).write(flow, out)::run);

        assertThat(folder.toFile().list()).noneMatch(name -> name.equals("failed.csv") || name.startsWith("."));
        return assertThat(failure).isInstanceOf(DataException.class).hasMessage(local.getMessage());
    }
}
