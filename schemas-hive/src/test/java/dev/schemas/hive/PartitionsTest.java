package dev.schemas.hive;

import static dev.schemas.Exprs.col;
import static dev.schemas.type.Field.optional;
import static dev.schemas.type.Field.required;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.annotation.Code;
import dev.schemas.error.DataException;
import dev.schemas.parquet.Parquet;
import dev.schemas.type.DecimalType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PartitionsTest extends OnHive {
    private static final RowType ID = RowType.of(required("id", Scalar.INT32));
    private static final RowType REGIONS =
            RowType.of(ID.field(0), optional("region", Scalar.TEXT).with(PARTITION));
    private static final RowType MONTHS =
            RowType.of(ID.field(0), optional("month", Scalar.INT32).with(PARTITION));

    @Test
    void anyTextNamesItsOwnPartitionAndCanBeReplacedAndDropped() throws Exception {
        String punctuation = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~ é中 ${hiveconf:x}\t\n%2F\\";
        HiveTable table = table("t").replacePartitions();
        rows(REGIONS, 0, punctuation, 2, "null", 9, null, 4, "a ").write(table);
        rows(REGIONS, 1, punctuation, 3, null).write(table);

        assertThat(select("SELECT * FROM t"))
                .containsExactlyInAnyOrder("1|" + punctuation, "2|null", "3|__HIVE_DEFAULT_PARTITION__", "4|a ");
        assertHolds(table, REGIONS, 1, punctuation, 2, "null", 3, null, 4, "a ");

        assertThat(table.dropPartitions(Map.of("region", punctuation))).hasSize(1);
        assertThat(table.dropPartitions(Collections.singletonMap("region", null)))
                .hasSize(1);
        assertHolds(table, REGIONS, 2, "null", 4, "a ");
    }

    enum Region {
        @Code("north")
        NORTH
    }

    @Test
    void enumNamesThePartitionOfItsCode() {
        rows(REGIONS, 1, "north", 2, "NORTH").write(table("t"));
        assertThat(table("t").dropPartitions(Map.of("region", Region.NORTH))).containsExactly("region=north");
    }

    @Test
    void keysOfOtherTypesAndTheirNullsAreRegistered() throws Exception {
        RowType type = RowType.of(
                ID.field(0),
                optional("month", Scalar.INT32),
                optional("day", Scalar.DATE),
                optional("open", Scalar.BOOLEAN),
                optional("rate", new DecimalType(4, 2)));
        Object[] values = {1, -3, LocalDate.of(2024, 2, 29), false, new BigDecimal("1.50"), 2, null, null, true, null};
        HiveTable table = table("t").partitionBy("day", "month", "open", "rate").replacePartitions();

        rows(type, values).write(table);
        rows(type, values).write(table);

        assertThat(select("SELECT id FROM t WHERE day = '2024-02-29' AND month = -3 AND NOT open AND rate = 1.5"))
                .containsExactly("1");
        assertThat(select("SELECT id FROM t WHERE month IS NULL")).containsExactly("2");
        assertHolds(table, type, values);
        assertThatThrownBy(() -> rows(type, 3, 1, null, null, null).write(table))
                .hasMessageContaining("as true");
        assertThat(table.dropPartitions(Map.of("day", LocalDate.of(2024, 2, 29))))
                .hasSize(1);
        assertThat(select("SELECT id FROM t")).containsExactly("2");
    }

    @Test
    void partitionThatHiveCouldNotNameIsRefusedBeforeTheCommit() throws Exception {
        RowType type = RowType.of(ID.field(0), REGIONS.field(1), MONTHS.field(1));
        rows(type, 1, "it's", 1, 2, "plain", null).write(table("t"));

        assertThatThrownBy(() -> rows(type, 3, "it's", null).write(table("t").replace()))
                .hasMessageContaining("null key beside");

        assertThat(select("SELECT * FROM t")).containsExactlyInAnyOrder("1|it's|1", "2|plain|null");
    }

    @Test
    void emptyKeyFailsTheLoadWithNoTraceOrGoesToTheRejects() throws Exception {
        assertThatThrownBy(() -> rows(REGIONS, 1, "a", 2, "").write(table("t")))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("row 2");
        assertThat(select("SHOW TABLES")).isEmpty();

        Path rejects = folder.resolve("rejects.jsonl");
        Job.create()
                .rejects(rejects.toString())
                .write(rows(REGIONS, 1, "a", 2, ""), table("t"))
                .run();

        assertThat(select("SELECT * FROM t")).containsExactly("1|a");
        assertThat(Files.readString(rejects)).contains("cannot name a partition");
    }

    @Test
    void eachModeChangesOnlyWhatItSays() throws Exception {
        rows(MONTHS, 1, 1, 2, 2).write(table("t"));
        rows(MONTHS, 3, 3).write(table("t"));
        assertThatThrownBy(() -> rows(MONTHS, 9, 4, 9, 1).write(table("t")))
                .hasMessageContaining("month=1 already holds rows");
        rows(MONTHS, 4, 1).write(table("t").append());
        rows(MONTHS, 5, 2).write(table("t").replacePartitions());
        assertThat(select("SELECT * FROM t")).containsExactlyInAnyOrder("1|1", "4|1", "5|2", "3|3");

        rows(MONTHS, 6, 3, 7, 7).write(table("t").replace());

        assertThat(select("SHOW PARTITIONS t")).containsExactly("month=3", "month=7");
        assertHolds(table("t"), MONTHS, 6, 3, 7, 7);
    }

    @Test
    void droppedPartitionStaysOutOfReadsAndAppendsUntilItIsRegistered() throws Exception {
        HiveTable table = table("t").location(folder.resolve("t").toString());
        rows(MONTHS, 1, 1, 2, 2).write(table);
        table.dropPartitions(Map.of("month", 1));

        assertHolds(table, MONTHS, 2, 2);
        assertThatThrownBy(() -> rows(MONTHS, 3, 1).write(table.append()))
                .hasMessageContaining("would bring their rows back");
        assertThat(table.registerPartitions()).containsExactly("month=1");
        assertThat(select("SELECT * FROM t")).containsExactlyInAnyOrder("1|1", "2|2");
    }

    @Test
    void managedTableLosesTheFilesOfADroppedPartition() throws Exception {
        rows(MONTHS, 1, 1).write(table("t").managed());

        table("t").dropPartitions(Map.of("month", 1));
        rows(MONTHS, 2, 1).write(table("t").append());

        assertThat(select("SELECT * FROM t")).containsExactly("2|1");
    }

    @Test
    void replacingAPartitionOfTwoSpellingsLeavesNeitherOldRow() throws Exception {
        HiveTable table = table("t").location(folder.toString());
        rows(MONTHS, 1, 3).write(table);
        rows(ID, 2).write(folder.resolve("month=03/part-0.parquet"));

        assertThatThrownBy(table::registerPartitions).hasMessageContaining("are one partition");
        rows(MONTHS, 3, 3).write(table.replacePartitions());

        assertThat(select("SELECT * FROM t WHERE month = 3")).containsExactly("3|3");
        assertThat(Flow.read(Parquet.dataset(folder), MONTHS).count()).isEqualTo(1);
    }

    @Test
    void partitionThatLiesElsewhereIsReadThereAndMovedOnlyByAReplace() throws Exception {
        rows(MONTHS, 1, 1).write(table("t"));
        rows(ID, 2).write(folder.resolve("a.parquet"));
        run("ALTER TABLE t ADD PARTITION (month = 2) LOCATION 'file:" + folder + "'");

        assertHolds(table("t"), MONTHS, 1, 1, 2, 2);
        assertThatThrownBy(() -> rows(MONTHS, 3, 2).write(table("t").append()))
                .hasMessageContaining("Hive reads the partition month=2 from");
        rows(MONTHS, 4, 2).write(table("t").replacePartitions());

        assertThat(select("SELECT * FROM t")).containsExactlyInAnyOrder("1|1", "4|2");
        assertThat(folder.resolve("a.parquet")).exists();
    }

    @Test
    void filterSkipsPartitionsAndStillFindsADefaultedNull() throws Exception {
        rows(REGIONS, 1, "a", 2, null, 3, "b").write(table("t").location(folder.toString()));
        Files.writeString(folder.resolve("region=b/part-9.parquet"), "damaged");
        RowType defaulted =
                RowType.of(ID.field(0), required("region", Scalar.TEXT).with(new Trait.Default("a")));

        for (HiveTable route : List.of(table("t").fromFiles(), table("t").throughServer())) {
            assertThat(Flow.read(route, defaulted).filter(col("region").eq("a")).toList())
                    .extracting(row -> row.get("id"))
                    .containsExactlyInAnyOrder(1, 2);
        }
    }
}
