package dev.schemas.jdbc;

import static dev.schemas.jdbc.Drive.row;
import static dev.schemas.type.Field.optional;
import static dev.schemas.type.Field.required;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.schemas.ddl.Dialect;
import dev.schemas.ddl.SchemaDiff;
import dev.schemas.type.DecimalType;
import dev.schemas.type.EnumType;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TableSchema;
import dev.schemas.type.Trait;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Runs the dialects' CREATE and ALTER statements. */
class AlterTest extends OnEachDatabase {
    private static final Field ID = required("id", Scalar.INT32).with(KEY);
    private static final Field PRICE = required("price", new DecimalType(9, 2));

    private static Trait renamedFrom(String column) {
        return new Trait.RenamedFrom(List.of(column));
    }

    private TableSchema create(List<List<Object>> rows, Field... fields) throws IOException {
        Drive.write(database.table("t"), RowType.of(fields), rows);
        return new TableSchema("t", RowType.of(fields));
    }

    private TableSchema alter(TableSchema before, String name, Field... fields) throws SQLException {
        TableSchema after = new TableSchema(name, RowType.of(fields));
        database.run(server.dialect().alter(SchemaDiff.between(before, after)));
        return after;
    }

    /** Reads with no defaults or former names, so that only the table can supply the values. */
    private List<List<Object>> read(TableSchema table) throws IOException {
        return Drive.read(
                database.table(table.name()),
                table.rowType()
                        .map(field -> Leaves.mapFields(
                                field,
                                inner -> inner.without(Trait.RenamedFrom.class).without(Trait.Default.class))));
    }

    @Test
    void databaseEnforcesTheConstraints() throws Exception {
        create(
                List.of(row(1, 1, "AB", "OK", new BigDecimal("10.00"))),
                ID,
                required("n", Scalar.INT32).with(new Trait.Min(BigDecimal.ONE)),
                optional("code", Scalar.TEXT)
                        .with(new Trait.Length(2, 3))
                        .with(new Trait.Unique())
                        .with(new Trait.Matches("[A-Z]+\\d?")),
                optional("mood", new EnumType("Mood", List.of("OK"))),
                optional("big", new DecimalType(30, 2)).with(new Trait.Max(BigDecimal.TEN)));
        database.run("INSERT INTO t VALUES (2, 1, 'CD1', NULL, 9)");
        List<String> bad = new ArrayList<>(List.of(
                "1, 1, NULL, NULL, NULL",
                "3, 0, NULL, NULL, NULL",
                "3, NULL, NULL, NULL, NULL",
                "3, 1, 'A', NULL, NULL",
                "3, 1, 'ABCD', NULL, NULL",
                "3, 1, 'AB', NULL, NULL",
                "3, 1, NULL, 'ok', NULL",
                "3, 1, NULL, NULL, 10.01"));
        if (server != Server.SQLITE) {
            bad.add("3, 1, 'aB', NULL, NULL");
        }
        for (String values : bad) {
            assertThatThrownBy(() -> database.run("INSERT INTO t VALUES (" + values + ")"), values)
                    .isInstanceOf(SQLException.class);
        }
    }

    @Test
    void columnsAreAddedRenamedAndDroppedUnderAwkwardNames() throws Exception {
        Field old = optional("sel\"ect`", Scalar.TEXT).with(new Trait.Comment("it's old"));
        TableSchema before = create(
                List.of(row(1, "a", 5)), ID, old, required("gone", Scalar.INT32).with(new Trait.Min(BigDecimal.ONE)));
        TableSchema after = alter(
                before,
                "order",
                ID,
                optional("größe x", Scalar.TEXT).with(renamedFrom(old.column())).with(new Trait.Comment("new'; -- \\")),
                required("from", Scalar.TEXT)
                        .with(new Trait.Default("it's \\ é"))
                        .with(new Trait.Comment("*/")),
                optional("note", Scalar.DATE));
        assertThat(read(after)).containsExactly(row(1, "a", "it's \\ é", null));
        assertThat(database.table("order").discover().size()).isEqualTo(4);
    }

    @Test
    void simpleChangesAreMadeInPlace() throws Exception {
        TableSchema before = create(List.of(row(1, "a")), ID, optional("a", Scalar.TEXT));
        Field[] fields = {
            ID,
            optional("b", Scalar.TEXT).with(renamedFrom("a")),
            optional("c", Scalar.INT32).with(new Trait.Default("3"))
        };
        assertThat(Dialect.script(
                        server.dialect().alter(SchemaDiff.between(before, new TableSchema("t", RowType.of(fields))))))
                .contains("RENAME COLUMN")
                .doesNotContain("DROP");
        assertThat(read(alter(before, "t", fields))).containsExactly(row(1, "a", 3));
    }

    @Test
    void typesNullsConstraintsAndKeysChangeStepByStep() throws Exception {
        Field mood = required("mood", new EnumType("Mood", List.of("OK")));
        Field stock = optional("stock", Scalar.INT16).with(new Trait.Max(BigDecimal.TEN));
        TableSchema first = create(List.of(row(1, new BigDecimal("1.25"), "OK", null)), ID, PRICE, mood, stock);
        Field id = ID.withType(Scalar.INT64);
        Field price = PRICE.withType(new DecimalType(30, 4)).withNullable(true);
        Field moods = mood.withType(new EnumType("Mood", List.of("OK", "BETTER")));
        Field filled =
                required("stock", Scalar.INT32).with(new Trait.Default("7")).with(new Trait.Unique());
        TableSchema second = alter(first, "t", id, price, moods, filled);
        database.run("INSERT INTO t VALUES (5000000000, NULL, 'BETTER', 100000)");
        TableSchema third = alter(second, "t", id, price, moods.with(KEY), filled.without(Trait.Unique.class));
        database.run("INSERT INTO t (id, mood) VALUES (1, 'BETTER')");
        assertThat(read(third))
                .containsExactlyInAnyOrder(
                        row(1L, new BigDecimal("1.2500"), "OK", 7),
                        row(1L, null, "BETTER", 7),
                        row(5_000_000_000L, null, "BETTER", 100_000));
    }

    @Test
    void namesCanBeSwapped() throws Exception {
        Field a = required("a", Scalar.INT32);
        Field b = required("b", Scalar.TEXT);
        TableSchema before = create(List.of(row(1, "x")), a, b);
        alter(
                before,
                "t",
                a.withColumn("b").with(renamedFrom("a")),
                b.withColumn("a").with(renamedFrom("b")));
        assertThat(database.select("SELECT a, b FROM t")).containsExactly("x|1");
    }

    @Test
    void nestedFieldsAreRenamedAddedAndWidened() throws Exception {
        Field sku = required("sku", Scalar.INT32);
        Field lines = required("lines", new ListType(RowType.of(sku), false));
        Field tags = required("tags", new MapType(Scalar.TEXT, Scalar.INT32, false));
        Field sizes = required("sizes", new ListType(Scalar.INT32, false));
        TableSchema before =
                create(List.of(row(List.of(Map.of("sku", 4)), Map.of("a", 1), List.of(2))), lines, tags, sizes);
        RowType line = RowType.of(
                required("it'em", Scalar.INT64).with(renamedFrom("sku")),
                required("unit", Scalar.TEXT).with(new Trait.Default("kg")));
        TableSchema after = alter(
                before,
                "t",
                lines.withType(new ListType(line, false)),
                tags.withType(new MapType(Scalar.TEXT, Scalar.INT64, false)),
                sizes.withType(new ListType(Scalar.INT64, false)));
        assertThat(Drive.read(database.table("t"), after.rowType()))
                .containsExactly(row(List.of(Map.of("it'em", 4L, "unit", "kg")), Map.of("a", 1L), List.of(2L)));
    }

    @Test
    void narrowingSucceedsOnlyIfNoValueIsRounded() throws Exception {
        Field wide = PRICE.withType(new DecimalType(30, 18));
        TableSchema before = create(List.of(row(1, new BigDecimal("1.250000000000000001"))), ID, wide);
        assertThatThrownBy(() -> alter(before, "t", ID, PRICE)).isInstanceOf(SQLException.class);
        if (server == Server.DUCKDB) {
            database.run("ROLLBACK");
        }
        assertThat(read(before)).containsExactly(row(1, new BigDecimal("1.250000000000000001")));
        database.run("UPDATE t SET price = 1.25");
        assertThat(read(alter(before, "t", ID, PRICE))).containsExactly(row(1, new BigDecimal("1.25")));
    }

    @Test
    void requiredColumnIsNeverMadeUpAndARunnerThatGoesOnLosesNothing() throws Exception {
        TableSchema before = create(List.of(row(1)), ID);
        assertThat(runAll(before, ID, PRICE)).isNotEmpty();
        assertThat(Drive.read(database.table("t"), RowType.of(ID, PRICE.withNullable(true))))
                .containsExactly(row(1, null));
    }

    @Test
    void columnThatWasAddedByHandIsNeverLost() throws Exception {
        TableSchema before = create(List.of(row(1, new BigDecimal("1.25"))), ID, PRICE);
        database.run("ALTER TABLE t ADD COLUMN extra INTEGER");
        database.run("UPDATE t SET extra = 7");

        List<SQLException> failures = runAll(before, ID, PRICE.with(new Trait.Min(BigDecimal.ONE)));

        assertThat(failures.isEmpty()).isEqualTo(server != Server.SQLITE && server != Server.DUCKDB);
        assertThat(database.select("SELECT extra FROM t")).containsExactly("7");
    }

    @Test
    void indexThatWasAddedByHandIsNeverLost() throws Exception {
        assumeTrue(server == Server.SQLITE || server == Server.DUCKDB, "only these make the table again");
        TableSchema before = create(List.of(row(1, new BigDecimal("1.25"))), ID, PRICE);
        database.run("CREATE UNIQUE INDEX by_price ON t (price)");
        Field checked = PRICE.with(new Trait.Min(BigDecimal.ONE));

        assertThat(runAll(before, ID, checked).get(0).getMessage()).contains("index", "first");
        assertThatThrownBy(() -> database.run("INSERT INTO t VALUES (2, 1.25)")).hasMessageContaining("price");

        database.run("DROP INDEX by_price");
        assertThat(runAll(before, ID, checked)).isEmpty();
        assertThat(database.select("SELECT id FROM t")).containsExactly("1");
    }

    @Test
    void triggerThatWasAddedByHandIsNeverLost() throws Exception {
        assumeTrue(server == Server.SQLITE, "only SQLite has triggers and makes the table again");
        TableSchema before = create(List.of(row(1, new BigDecimal("1.25"))), ID, PRICE);
        database.run("CREATE TRIGGER keep BEFORE DELETE ON T BEGIN SELECT RAISE(ABORT, 'rows stay'); END");

        assertThat(runAll(before, ID, PRICE.with(new Trait.Min(BigDecimal.ONE))))
                .isNotEmpty();
        assertThatThrownBy(() -> database.run("DELETE FROM t")).hasMessageContaining("rows stay");
    }

    @Test
    void rowsOfOtherTablesAreNotDeletedByCascade() throws Exception {
        assumeTrue(server == Server.SQLITE, "only SQLite drops a table that others refer to");
        TableSchema before = create(List.of(row(1, new BigDecimal("1.25"))), ID, PRICE);
        database.run("PRAGMA foreign_keys = ON");
        database.run("CREATE TABLE child (parent INTEGER REFERENCES T (id) ON DELETE CASCADE)");
        database.run("INSERT INTO child VALUES (1)");
        Field checked = PRICE.with(new Trait.Min(BigDecimal.ONE));

        assertThat(runAll(before, ID, checked).get(0).getMessage()).contains("foreign_keys_must_be_off");
        assertThat(database.select("SELECT parent FROM child")).containsExactly("1");

        database.run("PRAGMA foreign_keys = OFF");
        assertThat(runAll(before, ID, checked)).isEmpty();
        assertThat(database.select("SELECT parent FROM child")).containsExactly("1");
    }

    /** Runs a migration as a runner does that goes on after an error. */
    private List<SQLException> runAll(TableSchema before, Field... fields) {
        List<SQLException> failures = new ArrayList<>();
        for (String statement :
                server.dialect().alter(SchemaDiff.between(before, new TableSchema("t", RowType.of(fields))))) {
            try {
                database.run(statement);
            } catch (SQLException e) {
                failures.add(e);
            }
        }
        return failures;
    }

    @Test
    void commentsReachTheCatalog() throws Exception {
        String comment = "it's \"é\"; -- \\n ${x}";
        create(List.of(), ID.with(new Trait.Comment(comment)));
        if (server == Server.SQLITE) {
            assertThat(database.select("SELECT sql FROM sqlite_master").get(0)).contains(comment);
            return;
        }
        Connection connection = database.connection;
        try (ResultSet columns = connection
                .getMetaData()
                .getColumns(
                        connection.getCatalog(),
                        connection.getSchema(),
                        server.dialect().fold("t"),
                        "%")) {
            columns.next();
            assertThat(columns.getString("REMARKS")).isEqualTo(comment);
        }
    }
}
