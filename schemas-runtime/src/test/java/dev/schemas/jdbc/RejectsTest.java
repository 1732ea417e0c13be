package dev.schemas.jdbc;

import static dev.schemas.type.Field.required;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.Report;
import dev.schemas.Row;
import dev.schemas.batch.Rejects;
import dev.schemas.error.DataException;
import dev.schemas.io.Scan;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.Source;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rows that a table refuses, and limits, in jobs that have a place for bad rows. */
class RejectsTest extends OnEachDatabase {
    private static final RowType TYPE = RowType.of(required("id", Scalar.INT64), required("name", Scalar.TEXT));

    @TempDir
    Path folder;

    private Job job() {
        return Job.create().rejects(folder.resolve("rejects.jsonl").toString());
    }

    private List<String> rejects() throws IOException {
        return Files.readAllLines(folder.resolve("rejects.jsonl"));
    }

    private static Flow<Row> rows(LongStream ids) {
        return Flow.of(
                TYPE,
                ids.mapToObj(id -> Row.of(TYPE, id, id == 6000 ? "bad" : "n" + id))
                        .toList());
    }

    @Test
    void rowsThatBreakConstraintsGoToTheRejectsAndTheOthersAreStored() throws Exception {
        database.run(
                "CREATE TABLE t (id BIGINT PRIMARY KEY, name VARCHAR(9) CHECK (name <> 'bad'), n BIGINT)",
                "INSERT INTO t VALUES (4096, 'old', 0)");
        Job job = job().write(
                        rows(LongStream.concat(LongStream.range(0, 9000), LongStream.of(7, 7))),
                        database.table("t").append().rowNumbers("n"));

        if (server == Server.DUCKDB) {
            assertThatThrownBy(job::run).isInstanceOf(DataException.class).hasMessageContaining("Constraint");
            assertThat(database.select("SELECT name FROM t")).containsExactly("old");
            return;
        }
        Report report = job.run();

        assertThat(report.rowsWritten()).isEqualTo(8998);
        assertThat(report.rowsRejected()).isEqualTo(4);
        assertThat(database.select("SELECT COUNT(*), MAX(n), COUNT(DISTINCT n) FROM t"))
                .containsExactly("8999|8998|8999");
        assertThat(database.select("SELECT name FROM t WHERE id IN (4096, 6000)"))
                .containsExactly("old");
        assertThat(rejects()).hasSize(4).allMatch(line -> line.contains("refused the row"));
        assertThat(rejects().get(0)).contains("4097", "n4096");
        assertThat(rejects().get(1)).contains("6001", "bad");
        assertThat(rejects().get(3)).contains("9002", "n7");
    }

    @Test
    void valueThatItsColumnCannotHoldGoesToTheRejects() throws Exception {
        assumeTrue(server != Server.SQLITE, "SQLite has one size of integer");
        database.run("CREATE TABLE t (id SMALLINT, name TEXT)");

        job().write(rows(LongStream.of(1, 70_000, 2)), database.table("t")).run();

        assertThat(database.select("SELECT id FROM t")).containsExactlyInAnyOrder("1", "2");
        assertThat(rejects()).singleElement().asString().contains("cannot hold it", "n70000");
    }

    @Test
    void refusalsPastTheBudgetLeaveTheTableAsItWas() throws Exception {
        database.run("CREATE TABLE t (id BIGINT CHECK (id < 50), name TEXT)", "INSERT INTO t VALUES (1, 'old')");

        assertThatThrownBy(job().write(
                                rows(LongStream.range(0, 100)),
                                database.table("t").replace())::run)
                .isInstanceOf(DataException.class);

        assertThat(database.select("SELECT name FROM t")).containsExactly("old");
    }

    @Test
    void limitIsSentToTheDatabase() throws Exception {
        rows(LongStream.range(0, 50)).write(database.table("t"));

        for (long rows : new long[] {0, 7}) {
            assertThat(Drive.read(
                            database.table("t"), new ScanRequest(TYPE, Set.of(0, 1), List.of(), rows), Rejects.THROW))
                    .hasSize((int) rows);
        }
    }

    @Test
    void limitedReadIsNotCutShortByRejectedRows() throws Exception {
        database.run(
                "CREATE TABLE t (id BIGINT, name TEXT)",
                "INSERT INTO t VALUES (NULL, 'a'), (2, 'b'), (3, 'c'), (4, 'd')");
        List<Long> asked = new ArrayList<>();
        Flow<Row> two = Flow.read(new Watched(database.table("t"), asked), TYPE).limit(2);

        assertThatThrownBy(two::toList).isInstanceOf(DataException.class);
        job().write(two, database.table("u")).run();

        assertThat(database.select("SELECT id FROM u")).containsExactlyInAnyOrder("2", "3");
        assertThat(asked).containsExactly(2L, ScanRequest.ALL_ROWS);
    }

    private record Watched(Source source, List<Long> asked) implements Source {
        @Override
        public String name() {
            return source.name();
        }

        @Override
        public RowType discover() throws IOException {
            return source.discover();
        }

        @Override
        public Scan plan(ScanRequest request) throws IOException {
            asked.add(request.rows());
            return source.plan(request);
        }
    }
}
