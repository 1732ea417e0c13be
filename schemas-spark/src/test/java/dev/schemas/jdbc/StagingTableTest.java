package dev.schemas.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.Fields;
import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.Report;
import dev.schemas.Row;
import dev.schemas.error.DataException;
import dev.schemas.internal.engine.Workers;
import dev.schemas.internal.job.Settings;
import dev.schemas.internal.job.TaskOutput;
import dev.schemas.io.Receipt;
import dev.schemas.io.Staging;
import dev.schemas.io.TaskWriters;
import dev.schemas.spark.Sessions;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Loads each database from several of Spark's tasks. */
class StagingTableTest extends OnEachDatabase {
    private static final RowType TYPE = RowType.of(
            Field.required("id", Scalar.INT64).with(KEY),
            Field.optional("name", Scalar.TEXT),
            Field.optional("price", new DecimalType(12, 2)),
            Field.optional("placed", TimeType.INSTANT));

    private final Job job = Job.create().on(Sessions.smallTasks());

    @Test
    void loadsWhatALocalJobDoesInEveryModeAndLeavesNoStagingTable() throws SQLException {
        Flow<Row> first = rows(0, 40, "a").union(rows(40, 60, "b")).as(TYPE);
        Flow<Row> again = rows(50, 70, "c")
                .union(rows(65, 80, "d"))
                .union(rows(79, 80, "e"))
                .as(TYPE);
        Report report = job.write(first, database.table("far"))
                .write(first, database.table("numbered").rowNumbers("n"))
                .run();
        first.write(database.table("near"));
        assertThat(report.rowsWritten()).isEqualTo(120);
        assertThat(contents("far")).hasSize(60).isEqualTo(contents("near"));

        job.write(again, database.table("far").upsert())
                .write(
                        rows(-9, 0, "f").union(rows(-20, -9, "g")),
                        database.table("numbered").rowNumbers("n").append())
                .run();
        again.write(database.table("near").upsert());
        assertThat(contents("far")).hasSize(80).isEqualTo(contents("near"));
        assertThat(database.select("SELECT id, n FROM numbered WHERE id IN (-20, -9, 0, 59) ORDER BY id"))
                .containsExactly("-20|70", "-9|61", "0|1", "59|60");

        job.write(rows(0, 2, "h").union(rows(2, 3, "i")), database.table("far").replace())
                .run();
        assertThat(database.select("SELECT name FROM far ORDER BY id")).containsExactly("h", "h", "i");

        Flow<Row> gone =
                rows(0, 1, "h").union(rows(1, 3, "i")).select("id", "name").makeRequired(Fields.all());
        job.write(gone, database.table("far").deleteMatching())
                .write(rows(2, 4, "j"), database.table("far").append())
                .run();
        assertThat(database.select("SELECT name FROM far ORDER BY id")).containsExactly("h", "j", "j");
        assertThat(tables()).containsExactlyInAnyOrder("far", "near", "numbered");
    }

    @Test
    void aRowThatTheTableRefusesUndoesAllLoads() throws SQLException {
        rows(0, 3, "old").write(database.table("kept"));
        Flow<Row> twice = rows(0, 9, "a").union(rows(8, 12, "b")).as(TYPE);

        assertThatThrownBy(job.write(rows(5, 9, "new"), database.table("kept").replace())
                        .write(twice, database.table("fresh"))::run)
                .isInstanceOf(DataException.class)
                .hasMessageContaining("refused a row");

        assertThat(database.select("SELECT name FROM kept")).containsExactly("old", "old", "old");
        assertThat(tables()).containsExactly("kept");
    }

    @Test
    void onlyTheChosenOfTwoFinishedAttemptsIsLoaded() throws IOException, SQLException {
        Staging staging = database.table("once").begin(TYPE);
        List<Receipt> receipts = new ArrayList<>();
        try (Workers context = Settings.defaults().workers()) {
            TaskWriters writers = staging.share(context).orElseThrow();
            for (String attempt : List.of("lost", "chosen")) {
                try (TaskOutput<?> output = new TaskOutput<>("once", writers.open(0, context))) {
                    Job.create().threads(1).count(rows(0, 2, attempt).mapVectors(TYPE, batch -> {
                        output.add(batch);
                        return List.of();
                    }));
                    receipts.add(output.finish());
                }
            }
            staging.gather(receipts.subList(1, 2));
            staging.commit(receipts.subList(1, 2));
        }

        assertThat(database.select("SELECT name FROM once")).containsExactly("chosen", "chosen");
    }

    private static Flow<Row> rows(int from, int to, String name) {
        return Flow.of(
                TYPE,
                LongStream.range(from, to)
                        .mapToObj(id -> Row.of(
                                TYPE,
                                id,
                                name,
                                id % 7 == 0 ? null : BigDecimal.valueOf(id * 101, 2),
                                Instant.ofEpochSecond(id * 86_399, 1000)))
                        .toList());
    }

    private List<String> contents(String table) throws SQLException {
        return database.select("SELECT * FROM " + table + " ORDER BY id");
    }

    private List<String> tables() throws SQLException {
        List<String> names = new ArrayList<>();
        try (ResultSet found = database.connection
                .getMetaData()
                .getTables(database.connection.getCatalog(), database.connection.getSchema(), "%", new String[] {
                    "TABLE", "BASE TABLE"
                })) {
            while (found.next()) {
                names.add(found.getString("TABLE_NAME").toLowerCase(Locale.ROOT));
            }
        }
        return names;
    }
}
