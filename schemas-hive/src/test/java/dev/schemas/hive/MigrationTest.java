package dev.schemas.hive;

import static dev.schemas.type.Field.optional;
import static dev.schemas.type.Field.required;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.ddl.Dialect;
import dev.schemas.ddl.Dialects;
import dev.schemas.ddl.SchemaDiff;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TableSchema;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The dialect's statements, and a live table's, on tables that hold rows. */
class MigrationTest extends OnHive {
    private static final Field ID = required("id", Scalar.INT32).with(new Trait.Key());
    private static final Field MONTH = required("month", Scalar.INT32).with(PARTITION);
    private static final Field NOTE = required("note", Scalar.TEXT);
    private static final Field PRICE = required("price", new DecimalType(6, 2));
    private static final Dialect HIVE = Dialects.named("hive");

    private void alter(TableSchema before, TableSchema after) throws SQLException {
        run(HIVE.alter(SchemaDiff.between(before, after)).toArray(String[]::new));
    }

    @Test
    void generatedStatementsRenameTheTableAndAddWidenAndDropColumns() throws Exception {
        RowType address = RowType.of(optional("city", Scalar.TEXT));
        RowType longer = RowType.of(optional("zip", Scalar.INT32), optional("city", Scalar.TEXT));
        TableSchema first = new TableSchema("a", RowType.of(ID, NOTE, PRICE, optional("address", address), MONTH));
        TableSchema second = new TableSchema(
                "b",
                RowType.of(
                        ID.withType(Scalar.INT64).with(new Trait.Comment("it's new")),
                        PRICE.withType(new DecimalType(20, 2)),
                        optional("address", longer),
                        optional("day", Scalar.DATE),
                        MONTH.withType(Scalar.INT64)));
        run(HIVE.create(first).toArray(String[]::new));
        rows(first.rowType(), 1, "x", new BigDecimal("1.25"), Map.of("city", "Ulm"), 3)
                .write(table("a"));

        alter(first, second);
        rows(
                        second.rowType(),
                        2L,
                        new BigDecimal("2.50"),
                        Map.of("zip", 7, "city", "Hof"),
                        LocalDate.of(2024, 5, 1),
                        3L)
                .write(table("b").append());

        assertThat(select("SELECT * FROM b"))
                .containsExactlyInAnyOrder(
                        "1|1.25|{\"zip\":null,\"city\":\"Ulm\"}|null|3",
                        "2|2.50|{\"zip\":7,\"city\":\"Hof\"}|2024-05-01|3");
    }

    @Test
    void everyChangeOfTypeThatIsNotCalledAProblemReadsRight() throws Exception {
        Map<Type, Object> samples = new LinkedHashMap<>();
        samples.put(Scalar.BOOLEAN, true);
        samples.put(Scalar.INT8, (byte) -7);
        samples.put(Scalar.INT16, (short) -7);
        samples.put(Scalar.INT32, -7);
        samples.put(Scalar.INT64, -7L);
        samples.put(Scalar.FLOAT32, -7f);
        samples.put(Scalar.FLOAT64, -7d);
        samples.put(new DecimalType(5, 0), new BigDecimal("-7"));
        samples.put(new DecimalType(12, 0), new BigDecimal("-7"));
        samples.put(new DecimalType(30, 0), new BigDecimal("-7"));
        samples.put(Scalar.DATE, LocalDate.of(2024, 5, 1));
        samples.put(TimeType.DATE_TIME, LocalDateTime.parse("2024-05-01T00:00"));
        samples.put(Scalar.TEXT, "x");
        List<Field> before = new ArrayList<>();
        List<Field> after = new ArrayList<>();
        samples.keySet()
                .forEach(from -> samples.keySet().forEach(to -> {
                    Field field = optional("c" + before.size(), from);
                    SchemaDiff diff = SchemaDiff.between(
                            new TableSchema("t", RowType.of(field)),
                            new TableSchema("t", RowType.of(field.withType(to))));
                    if (!from.equals(to) && HIVE.migrationProblems(diff).isEmpty()) {
                        before.add(field);
                        after.add(field.withType(to));
                    }
                }));
        rows(
                        new RowType(before),
                        before.stream().map(field -> samples.get(field.type())).toArray())
                .write(table("old"));
        rows(
                        new RowType(after),
                        after.stream().map(field -> samples.get(field.type())).toArray())
                .write(table("new"));

        table("old").migrate(new RowType(after), false);

        assertThat(before).hasSizeGreaterThan(10);
        assertThat(select("SELECT * FROM old")).as(before + " to " + after).isEqualTo(select("SELECT * FROM new"));
        assertThat(selectVectorized("SELECT * FROM old"))
                .as(before + " to " + after)
                .isEqualTo(select("SELECT * FROM new"));
    }

    @Test
    void changesThatWouldSpoilOldFilesAreRefusedAndNothingChanges() throws Exception {
        rows(RowType.of(ID, NOTE, PRICE, MONTH), 1, "x", new BigDecimal("1.25"), 3)
                .write(table("t"));
        Field renamed = required("remark", Scalar.TEXT).with(new Trait.RenamedFrom(List.of("note")));

        assertThatThrownBy(() -> table("t")
                        .migrate(
                                RowType.of(
                                        ID.with(PARTITION),
                                        renamed,
                                        PRICE.withType(new DecimalType(9, 4)),
                                        required("size", Scalar.INT32),
                                        MONTH),
                                false))
                .hasMessageContainingAll("cannot change the partitions", "renamed column", "misreads", "size");

        assertThat(select("SELECT * FROM t")).containsExactly("1|x|1.25|3");
    }

    @Test
    void renamedColumnKeepsItsOldValuesOnceTheFilesAreWrittenAgain() throws Exception {
        Field at = required("at", TimeType.INSTANT.withDigits(9));
        Field took = required("took", Scalar.DURATION);
        Instant noon = Instant.parse("2024-05-01T12:00:00.123456789Z");
        Duration second = Duration.ofSeconds(1);
        rows(RowType.of(ID, NOTE, at, took, MONTH), 1, "x", noon, second, 3, 2, "y", noon, second, 4)
                .write(table("t"));
        Field remark = required("remark", Scalar.TEXT).with(new Trait.RenamedFrom(List.of("note")));
        RowType next = RowType.of(ID.withType(Scalar.INT64), remark, at, took, MONTH);
        assertThatThrownBy(() -> table("t").migrate(next, false)).hasMessageContaining("migrateRewritingFiles");

        table("t").migrateRewritingFiles(next);

        assertThat(select("SELECT id, remark, `at`, month FROM t"))
                .containsExactlyInAnyOrder(
                        "1|x|2024-05-01 12:00:00.123456789|3", "2|y|2024-05-01 12:00:00.123456789|4");
        assertHolds(table("t"), next, 1L, "x", noon, second, 3, 2L, "y", noon, second, 4);

        // This is the state that a kill between the files' commit and the statements leaves.
        run("ALTER TABLE t CHANGE COLUMN remark note STRING CASCADE");
        assertThat(select("SELECT note FROM t")).containsExactlyInAnyOrder("x", "y");
        table("t").migrateRewritingFiles(next);
        assertThat(select("SELECT remark FROM t")).containsExactlyInAnyOrder("x", "y");
        assertThat(table("t").migrateRewritingFiles(next)).isEmpty();
    }

    @Test
    void noFileIsWrittenAgainForAMigrationThatIsRefused() throws Exception {
        rows(RowType.of(ID, NOTE), 1, "x")
                .write(table("t").location(folder.resolve("t").toString()));
        String[] files = folder.resolve("t").toFile().list();
        Field remark = required("remark", Scalar.TEXT).with(new Trait.RenamedFrom(List.of("note")));

        assertThatThrownBy(() -> table("t").migrateRewritingFiles(RowType.of(ID, remark, PRICE)))
                .hasMessageContaining("price");
        assertThat(folder.resolve("t").toFile().list()).containsExactlyInAnyOrder(files);

        table("t").migrateRewritingFiles(RowType.of(ID, remark));
        assertThat(select("SELECT id, remark FROM t")).containsExactly("1|x");
    }

    @Test
    void columnsAreDroppedOnlyOnRequest() throws Exception {
        rows(RowType.of(ID, NOTE, PRICE, MONTH), 1, "x", new BigDecimal("1.25"), 3)
                .write(table("t"));
        RowType fewer = RowType.of(ID, PRICE, MONTH);

        assertThat(table("t").migrate(fewer, false)).isEmpty();
        table("t").migrate(fewer, true);

        assertThat(select("SELECT * FROM t")).containsExactly("1|1.25|3");
    }

    @Test
    void textTableGainsAColumnButLosesNone() throws Exception {
        rows(RowType.of(ID, NOTE, MONTH), 1, "a|b", 3).write(table("t").delimited('|'));
        RowType more = RowType.of(required("size", Scalar.INT32).with(new Trait.Default("5")), ID, NOTE, MONTH);

        table("t").migrate(more, false);
        rows(more, 6, 2, "c", 3).write(table("t").append());

        assertHolds(table("t"), more, 5, 1, "a|b", 3, 6, 2, "c", 3);
        assertThatThrownBy(() -> table("t").migrate(RowType.of(ID, MONTH), true))
                .hasMessageContaining("without shifting");
    }

    @Test
    void partitionThatAnAlterLeftBehindTakesNoNewFiles() throws Exception {
        rows(RowType.of(ID, MONTH), 1, 3).write(table("t"));
        run("ALTER TABLE t ADD COLUMNS (note STRING)");

        assertThatThrownBy(() -> rows(RowType.of(ID, NOTE, MONTH), 2, "x", 3)
                        .write(table("t").replacePartitions()))
                .hasMessageContaining("CASCADE");

        assertThat(select("SELECT id FROM t")).containsExactly("1");
    }
}
