package dev.schemas.jdbc;

import static dev.schemas.jdbc.Drive.row;
import static dev.schemas.jdbc.Drive.write;
import static dev.schemas.type.Field.optional;
import static dev.schemas.type.Field.required;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.schemas.error.DataException;
import dev.schemas.error.ValidationException;
import dev.schemas.type.DecimalType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class LoadTest extends OnEachDatabase {
    private static final RowType ITEM =
            RowType.of(required("id", Scalar.INT64).with(KEY), optional("name", Scalar.TEXT));
    private static final String ALL = "SELECT id, name FROM items ORDER BY id";

    private static List<List<Object>> items(long from, long to) {
        return LongStream.range(from, to).mapToObj(id -> row(id, "n" + id)).collect(Collectors.toList());
    }

    @Test
    void tableThatHoldsRowsIsRefusedUnlessTheModeIsGiven() throws Exception {
        JdbcTable table = database.table("items");
        write(table, ITEM, items(0, 1));
        assertThatThrownBy(() -> table.check(ITEM))
                .isInstanceOf(ValidationException.class)
                .hasMessageContaining("append(), replace() or upsert()");
        write(table.append(), ITEM, items(1, 2));
        assertThat(database.select(ALL)).containsExactly("0|n0", "1|n1");
        write(table.replace(), ITEM, items(1, 3));
        assertThat(database.select(ALL)).containsExactly("1|n1", "2|n2");
        write(table.upsert(), ITEM, List.of(row(2L, "a"), row(3L, "b"), row(2L, null), row(3L, "c")));
        assertThat(database.select(ALL)).containsExactly("1|n1", "2|null", "3|c");
    }

    @Test
    void failedLoadLeavesTheOldRowsAndNamesTheRow() throws Exception {
        write(database.table("items"), ITEM, items(0, 2));
        List<List<Object>> rows = items(0, 2500);
        rows.set(1776, row(5L, "again"));
        assertThatThrownBy(() -> write(database.table("items").replace(), ITEM, rows))
                .isInstanceOf(DataException.class)
                .hasMessageContaining(
                        server == Server.DUCKDB ? "from in.csv:1 to in.csv:2500" : "in.csv:1777: table items");
        assertThat(database.select(ALL)).containsExactly("0|n0", "1|n1");
    }

    @Test
    void tableMadeForAFailedLoadIsDropped() {
        assertThatThrownBy(() -> write(database.table("items"), ITEM, List.of(row(1L, "a"), row(1L, "b"))))
                .isInstanceOf(DataException.class);
        assertThatThrownBy(() -> database.table("items").discover()).hasMessageContaining("no such table");
    }

    @Test
    void nobodySeesALoadBeforeItsCommit() throws Exception {
        write(database.table("items"), ITEM, items(0, 1));
        List<List<String>> seen = new ArrayList<>();
        write(database.table("items").replace(), ITEM, items(5, 1500), () -> {
            try {
                seen.add(database.select(ALL));
            } catch (SQLException e) {
                throw new AssertionError(e);
            }
        });
        assertThat(seen).containsExactly(List.of("0|n0"), List.of("0|n0"));
    }

    @Test
    void existingTableIsFoundInAnyCaseAndKeepsItsDefaults() throws Exception {
        String name = server.dialect().quote("Items");
        database.run("CREATE TABLE " + name + " (n INT DEFAULT 7 NOT NULL, NAME VARCHAR(9), ID INT)");
        write(database.table("items"), ITEM, items(1, 2));
        assertThat(database.select("SELECT * FROM " + name)).containsExactly("7|n1|1");
    }

    @Test
    void checkListsEveryColumnThatWouldRoundOrLoseValues() throws Exception {
        database.run("CREATE TABLE items (price DECIMAL(9,1), ratio INT, sold DATE, owner INT NOT NULL)");
        RowType type = RowType.of(
                required("price", new DecimalType(9, 2)),
                required("ratio", Scalar.FLOAT64),
                required("sold", TimeType.DATE_TIME),
                required("colour", Scalar.TEXT));
        assertThatThrownBy(() -> database.table("items").check(type))
                .isInstanceOf(ValidationException.class)
                .hasMessageContainingAll(
                        "price is decimal(9, 2): the column would round",
                        "ratio is double: the column would round",
                        "sold is LocalDateTime: the column holds another kind",
                        "no column \"colour\"",
                        "is NOT NULL and has no default");
    }

    @Test
    void columnThatWouldRoundOrShiftTimesIsRefused() throws Exception {
        assumeTrue(server != Server.SQLITE, "SQLite keeps times as text");
        String coarse = server.isMySql() ? "DATETIME(3)" : "TIMESTAMP(3)";
        String zoned = server.isMySql() ? "TIMESTAMP(6) NULL" : "TIMESTAMP WITH TIME ZONE";
        database.run("CREATE TABLE t (a " + coarse + ", b " + zoned + ")");
        RowType type = RowType.of(required("a", TimeType.DATE_TIME), required("b", TimeType.DATE_TIME));
        assertThatThrownBy(() -> database.table("t").check(type))
                .hasMessageContainingAll("would round to 3 digits", "values would shift");
    }

    @Test
    void valueThatDoesNotFitItsColumnIsAnErrorNotCut() throws Exception {
        database.run("CREATE TABLE items (id SMALLINT, name VARCHAR(4))");
        if (server != Server.DUCKDB) {
            for (String name : List.of("lantern", "oak    ")) {
                assertThatThrownBy(() -> write(database.table("items"), ITEM, List.of(row(1L, "éééé"), row(2L, name))))
                        .hasMessageContainingAll("in.csv:2", name, "has 7 characters");
            }
        }
        if (server != Server.SQLITE) {
            assertThatThrownBy(() -> write(database.table("items"), ITEM, List.of(row(100_000L, "elm"))))
                    .hasMessageContainingAll("in.csv:1", "100000", "outside the range");
        }
        assertThat(database.select(ALL)).isEmpty();
    }

    @Test
    void textKeysThatDifferOnlyInCaseOrSpacesStayApart() throws Exception {
        RowType type = RowType.of(required("name", Scalar.TEXT).with(KEY));
        write(database.table("trees").upsert(), type, List.of(row("oak"), row("OAK"), row("oak "), row("oak")));
        assertThat(database.select("SELECT name FROM trees")).containsExactlyInAnyOrder("oak", "OAK", "oak ");
    }

    @Test
    void upsertNeverOverwritesARowWithAnotherKey() throws Exception {
        RowType type = RowType.of(ITEM.field(0), ITEM.field(1).with(new Trait.Unique()), required("n", Scalar.INT32));
        write(database.table("items"), type, List.of(row(1L, "a", 1)));
        assertThatThrownBy(() -> write(database.table("items").upsert(), type, List.of(row(2L, "a", 2))))
                .isInstanceOf(DataException.class);
        assertThat(database.select("SELECT * FROM items")).containsExactly("1|a|1");
    }

    @Test
    void upsertTakesNamedKeysThatTheTableEnforces() throws Exception {
        database.run("CREATE TABLE items (id INT, name VARCHAR(9) UNIQUE)", "INSERT INTO items VALUES (1, 'a')");
        assertThatThrownBy(() -> database.table("items").upsert().check(ITEM))
                .hasMessageContaining("needs a primary key or unique constraint");
        write(database.table("items").upsert("name"), ITEM, List.of(row(2L, "a"), row(3L, "b")));
        assertThat(database.select(ALL)).containsExactly("2|a", "3|b");
    }

    @Test
    void rowNumbersContinueAfterThoseStored() throws Exception {
        JdbcTable table = database.table("items").rowNumbers("line").append();
        write(table, ITEM, items(0, 1200));
        write(table, ITEM, items(1200, 1203));
        assertThat(database.select("SELECT COUNT(*) FROM items WHERE line = id + 1"))
                .containsExactly("1203");
    }

    @Test
    void loadsJoinTheCallersTransaction() throws Exception {
        database.run("CREATE TABLE items (id INT, name VARCHAR(9))", "CREATE TABLE more (id INT, name VARCHAR(9))");
        Connection connection = database.connection;
        connection.setAutoCommit(false);
        write(Jdbc.table(connection, "items"), ITEM, items(0, 2));
        write(Jdbc.table(connection, "more"), ITEM, items(0, 2));
        assertThat(connection.getAutoCommit()).isFalse();
        assertThat(database.select("SELECT COUNT(*) FROM items, more")).containsExactly("4");
        connection.rollback();
        assertThat(database.select("SELECT id FROM items UNION ALL SELECT id FROM more"))
                .isEmpty();
    }

    @Test
    void borrowedConnectionIsLeftAsItWasFound() throws Exception {
        String settings = server.isMySql() ? "SELECT @@sql_mode, @@time_zone" : "SELECT 1";
        List<String> before = database.select(settings);
        JdbcTable table = Jdbc.table(database.connection, "items");
        write(table, ITEM, items(0, 2));
        assertThatThrownBy(() -> write(table.append(), ITEM, items(1, 9))).isInstanceOf(DataException.class);
        assertThat(Drive.read(table, ITEM)).hasSize(2);
        assertThat(database.connection.getAutoCommit()).isTrue();
        assertThat(database.select(settings)).isEqualTo(before);
    }

    @Test
    void sensitiveValuesStayOutOfTheDatabasesRefusal() {
        RowType type = RowType.of(required("name", Scalar.TEXT).with(KEY).with(new Trait.Sensitive()));
        Throwable thrown =
                catchThrowable(() -> write(database.table("t"), type, List.of(row("hunter2"), row("hunter2"))));
        assertThat(thrown).isInstanceOf(DataException.class).hasMessageContaining("withheld");
        assertThat(SecretsTest.everythingSaidBy(thrown)).doesNotContain("hunter2");
    }

    @Test
    void dateBeyondSqlsYearsIsAnError() {
        RowType type = RowType.of(required("born", Scalar.DATE));
        assertThatThrownBy(() -> write(database.table("t"), type, List.of(row(LocalDate.of(0, 12, 31)))))
                .hasMessageContainingAll("in.csv:1", "outside the years 1 to 9999");
    }
}
