package dev.schemas.hive;

import static dev.schemas.type.Field.optional;
import static dev.schemas.type.Field.required;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.Flow;
import dev.schemas.batch.Batch;
import dev.schemas.batch.Origins;
import dev.schemas.error.StorageException;
import dev.schemas.internal.engine.Workers;
import dev.schemas.internal.job.Settings;
import dev.schemas.internal.job.TaskOutput;
import dev.schemas.io.Receipt;
import dev.schemas.io.Staging;
import dev.schemas.io.TaskContext;
import dev.schemas.io.TaskWriters;
import dev.schemas.jdbc.Jdbc;
import dev.schemas.type.DecimalType;
import dev.schemas.type.ListType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.vector.Values;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** Loads that Hive itself carries out, folders out of reach, and connections. */
class LoadsTest extends OnHive {
    private static final RowType ID = RowType.of(required("id", Scalar.INT32));
    private static final RowType MONTHS =
            RowType.of(ID.field(0), required("month", Scalar.INT32).with(PARTITION));

    @Test
    void hiveInsertsIntoABucketedOrcTableFromStagedFiles() throws Exception {
        run(
                "CREATE TABLE t (id INT, tags ARRAY<INT>) PARTITIONED BY (month INT) CLUSTERED BY (id) INTO 2 BUCKETS STORED AS ORC");
        RowType type = RowType.of(ID.field(0), optional("tags", new ListType(Scalar.INT32, true)), MONTHS.field(1));
        HiveTable staged = table("t").stagedAt(folder.toString());

        assertThatThrownBy(() -> rows(MONTHS, 1, 1).write(table("t"))).hasMessageContaining("stagedAt(folder)");
        rows(type, 1, Arrays.asList(1, null), 1, 2, null, 2).write(staged);
        assertThatThrownBy(() -> rows(MONTHS, 3, 2).write(staged)).hasMessageContaining("month=2 already holds rows");
        rows(type, 4, List.of(), 2).write(staged.replacePartitions());
        assertThat(select("SELECT * FROM t")).containsExactlyInAnyOrder("1|[1,null]|1", "4|[]|2");

        rows(MONTHS, 5, 2).write(staged.replace());

        assertThat(Flow.read(table("t"), MONTHS).toList())
                .isEqualTo(rows(MONTHS, 5, 2).toList());
        assertThatThrownBy(Flow.read(table("t").fromFiles(), MONTHS)::count)
                .hasMessageContaining("neither as plain Parquet");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void tasksOfOtherProcessesLoadATableAndOnlyTheChosenAttemptsCount() throws Exception {
        for (HiveTable table : List.of(table("direct"), table("inserted").stagedAt(folder.toString()))) {
            rows(MONTHS, 8, 1, 9, 3).write(table);
            Staging staging = table.replace().begin(MONTHS);
            try (Workers context = Settings.defaults().workers()) {
                TaskWriters writers = staging.share(context).orElseThrow();
                attempt(writers, context, 7, 3);
                staging.commit(List.of(attempt(writers, context, 1, 1), attempt(writers, context, 2, 2)));
            }
        }

        assertThat(select("SELECT * FROM direct")).containsExactlyInAnyOrder("1|1", "2|2");
        assertThat(select("SELECT * FROM inserted")).containsExactlyInAnyOrder("1|1", "2|2");
    }

    private static Receipt attempt(TaskWriters writers, TaskContext context, int id, int month) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(writers);
        }
        TaskWriters copy =
                (TaskWriters) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        try (TaskOutput<?> output = new TaskOutput<>("the table", copy.open(id, context))) {
            output.add(new Batch(
                    1,
                    List.of(Values.toVector(Scalar.INT32, List.of(id)), Values.toVector(Scalar.INT32, List.of(month))),
                    Origins.rows("the task", 1)));
            return output.finish();
        }
    }

    @Test
    void loadDataCopiesFilesThatFitAndRefusesOthers() throws Exception {
        run("CREATE EXTERNAL TABLE t (id INT, price DECIMAL(10,2)) PARTITIONED BY (region STRING) STORED AS PARQUET");
        Path good = folder.resolve("it's good.parquet");
        Path scaled = folder.resolve("scaled.parquet");
        rows(ID, 1).write(good);
        rows(RowType.of(required("price", new DecimalType(18, 4))), new BigDecimal("12.3400"))
                .write(scaled);
        Path csv = Files.writeString(folder.resolve("text.parquet"), "1,2.50\n");
        Map<String, String> region = Map.of("region", "a'/b");

        assertThatThrownBy(() -> table("t").loadData(scaled, region))
                .hasMessageContaining("is DECIMAL(18,4), but it is DECIMAL(10,2)");
        assertThatThrownBy(() -> table("t").loadData(csv, region)).hasMessageContaining("text.parquet");
        table("t").loadData(good, region);
        assertThatThrownBy(() -> table("t").loadData(good, region)).hasMessageContaining("already holds rows");
        table("t").append().loadData(good, region);
        assertThat(select("SELECT * FROM t")).containsExactly("1|null|a'/b", "1|null|a'/b");

        table("t").replacePartitions().loadData(good, region);

        assertThat(select("SELECT id FROM t")).containsExactly("1");
        assertThat(good).exists();
    }

    @Test
    void loadDataRefusesTextThatHiveWouldReadAsNull() throws Exception {
        run(
                "CREATE EXTERNAL TABLE t (id INT, open BOOLEAN, seen TIMESTAMP) ROW FORMAT DELIMITED FIELDS TERMINATED BY ','");
        Path file = folder.resolve("in.txt");

        for (String line : List.of("two,true,\\N", "2,yes,\\N", "1 000,true,\\N", "2,true,2024-05-01")) {
            Files.writeString(file, "1,false,\\N\n" + line + "\n");
            assertThatThrownBy(() -> table("t").loadData(file), line).hasMessageContaining("in.txt:2");
        }
        table("t").loadData(Files.writeString(file, "1,TRUE,2024-05-01 10:00:00\n"));

        assertThat(select("SELECT id, open, HOUR(seen) FROM t")).containsExactly("1|true|10");
    }

    @Test
    void folderThatTheServerDoesNotShareIsNoticed() throws Exception {
        Path real = folder.resolve("real");
        run("CREATE EXTERNAL TABLE t (id INT) PARTITIONED BY (month INT) STORED AS PARQUET LOCATION 'file:" + real
                + "'");
        Path other = Files.createDirectory(folder.resolve("other"));

        assertThatThrownBy(() -> rows(MONTHS, 1, 1).write(table("t").mountedAt(folder.resolve("none"))))
                .hasMessageContaining("cannot see its folder");
        assertThatThrownBy(() -> rows(MONTHS, 1, 1).write(table("t").mountedAt(other)))
                .hasMessageContaining("Hive finds none");

        HiveTable mounted = table("t").mountedAt(Files.createSymbolicLink(folder.resolve("mount"), real));
        rows(MONTHS, 2, 2).write(mounted);
        assertHolds(mounted, MONTHS, 2, 2);

        HiveTable unmounted = table("t").mountedAt(Files.createDirectory(folder.resolve("empty")));
        assertThat(Flow.read(unmounted, MONTHS).count()).isEqualTo(1);
        assertThatThrownBy(() -> rows(MONTHS, 3, 2).write(unmounted.append())).hasMessageContaining("is empty here");
    }

    @Test
    void borrowedConnectionKeepsItsSettingsAndViewsAreReadThroughIt() throws Exception {
        RowType type = RowType.of(ID.field(0), optional("month", Scalar.INT32).with(PARTITION));
        List<String> before = select("SET -v");

        rows(type, 1, null, 2, 2).write(Hive.table(connection, "T"));
        run("CREATE VIEW v AS SELECT id FROM t");

        assertThat(Flow.read(Hive.table(connection, "v"), ID).limit(1).toList()).hasSize(1);
        Predicate<String> ours =
                line -> line.matches("(?s)hive\\.(exec\\.default|typecheck|vectorized\\.input|remove).*=.+");
        assertThat(select("SET -v").stream().filter(ours))
                .isNotEmpty()
                .isEqualTo(before.stream().filter(ours).toList());
        assertThatThrownBy(() -> rows(ID, 1).write(Jdbc.table(connection, "t").append()))
                .hasMessageContaining("Hive.table");
    }

    @Test
    void passwordStaysOutOfFailures() {
        HiveTable table = Hive.table(url.replace(";user", "_missing;password=sesame-42;user"), "t");

        assertThatThrownBy(table::partitions)
                .isInstanceOf(StorageException.class)
                .satisfies(failure -> {
                    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
                        assertThat(cause.toString()).doesNotContain("sesame");
                    }
                });
    }

    @Test
    void driversClassesAreOutOfTheProgramsSight() {
        assertThat(connection.getClass().getName()).isEqualTo("org.apache.hive.jdbc.HiveConnection");
        for (String name : List.of(
                connection.getClass().getName(),
                "org.apache.hadoop.conf.Configuration",
                "com.ctc.wstx.stax.WstxInputFactory")) {
            assertThatThrownBy(() -> Class.forName(name)).isInstanceOf(ClassNotFoundException.class);
        }
    }
}
