package dev.schemas.jdbc;

import static dev.schemas.jdbc.Drive.read;
import static dev.schemas.jdbc.Drive.row;
import static dev.schemas.jdbc.Drive.write;
import static dev.schemas.type.Field.optional;
import static dev.schemas.type.Field.required;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.batch.Rejects;
import dev.schemas.error.DataException;
import dev.schemas.error.StorageException;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.Source;
import dev.schemas.io.Split;
import dev.schemas.io.SplitReader;
import dev.schemas.type.DecimalType;
import dev.schemas.type.ListType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The ways in which one database or driver would lose or change values without a word. */
class QuirksTest {
    private static final RowType NAME = RowType.of(required("name", Scalar.TEXT));
    private static final RowType NUMBER = RowType.of(required("n", Scalar.INT64));

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(names = {"MARIADB", "CONNECTOR_J"})
    void keysThatTheCollationCallsEqualAreAnError(Server server) throws Exception {
        try (TestDatabase database = server.open(folder)) {
            database.run("CREATE TABLE t (name VARCHAR(9) COLLATE utf8mb4_general_ci PRIMARY KEY)");
            for (JdbcTable table :
                    List.of(database.table("t"), database.table("t").upsert())) {
                assertThatThrownBy(() -> write(table, NAME, List.of(row("oak"), row("OAK"), row("elm"))))
                        .hasMessageContaining("in.csv:2");
            }
            assertThat(database.select("SELECT * FROM t")).isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"MARIADB", "CONNECTOR_J"})
    void laxSessionStillRefusesWhatItWouldChange(Server server) throws Exception {
        try (TestDatabase database = server.open(folder)) {
            database.run(
                    "SET sql_mode = ''",
                    "CREATE TABLE t (name VARCHAR(9) CHARACTER SET latin1)",
                    "CREATE TABLE ids (n INT AUTO_INCREMENT PRIMARY KEY)",
                    "CREATE TABLE old (n INT) ENGINE=MyISAM");
            assertThatThrownBy(() -> write(Jdbc.table(database.connection, "t"), NAME, List.of(row("é"), row("中"))))
                    .hasMessageContaining("in.csv:2");
            write(Jdbc.table(database.connection, "ids"), NUMBER, List.of(row(0L)));
            assertThat(database.select("SELECT n, @@sql_mode FROM ids")).containsExactly("0|");
            assertThatThrownBy(() -> database.table("old").check(NUMBER)).hasMessageContaining("MyISAM");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"MARIADB", "CONNECTOR_J"})
    void mySqlTimestampIsAnInstantWhateverTheServersZone(Server server) throws Exception {
        try (TestDatabase database = server.open(folder)) {
            database.run("CREATE TABLE t (moment TIMESTAMP(6) NULL)");
            RowType type = RowType.of(required("moment", TimeType.INSTANT));
            List<List<Object>> rows = List.of(row(Instant.ofEpochSecond(1_632_625_200)));
            write(database.table("t"), type, rows);
            assertThat(database.select("SELECT UNIX_TIMESTAMP(moment) FROM t")).containsExactly("1632625200.000000");
            assertThat(read(database.table("t"), type)).isEqualTo(rows);
        }
    }

    static Stream<Object[]> strangeValues() {
        List<Object[]> cases = new ArrayList<>(List.of(
                new Object[] {Server.SQLITE, "INTEGER", "'abc'", Scalar.INT64},
                new Object[] {Server.SQLITE, "INTEGER", "2.5", Scalar.INT64},
                new Object[] {Server.SQLITE, "REAL", "'n/k'", Scalar.FLOAT64},
                new Object[] {Server.SQLITE, "DATETIME", "1700000000", TimeType.DATE_TIME},
                new Object[] {Server.POSTGRESQL, "NUMERIC(5,2)", "'NaN'", new DecimalType(5, 2)},
                new Object[] {Server.POSTGRESQL, "TEXT[]", "'{{a},{b}}'", new ListType(Scalar.TEXT, false)},
                new Object[] {Server.POSTGRESQL, "TIME", "'24:00:00'", TimeType.TIME}));
        for (Server server : List.of(Server.POSTGRESQL, Server.DUCKDB)) {
            cases.add(new Object[] {server, "DATE", "'infinity'", Scalar.DATE});
            cases.add(new Object[] {server, "TIMESTAMP", "'-infinity'", TimeType.DATE_TIME});
            cases.add(new Object[] {server, "TIMESTAMPTZ", "'infinity'", TimeType.INSTANT});
        }
        for (Server server : List.of(Server.MARIADB, Server.CONNECTOR_J)) {
            cases.add(new Object[] {server, "DATE", "'0000-00-00'", Scalar.DATE});
            cases.add(new Object[] {server, "DATE", "'2024-00-00'", Scalar.DATE});
            cases.add(new Object[] {server, "DATETIME", "'0000-00-00'", TimeType.DATE_TIME});
            cases.add(new Object[] {server, "TIME", "'25:00:00'", TimeType.TIME});
            cases.add(new Object[] {server, "BOOLEAN", "2", Scalar.BOOLEAN});
            cases.add(new Object[] {server, "BIGINT UNSIGNED", "18446744073709551615", Scalar.INT64});
        }
        return cases.stream();
    }

    @ParameterizedTest
    @MethodSource("strangeValues")
    void valueThatNoFieldCanHoldIsABadRow(Server server, String column, String literal, Type type) throws Exception {
        try (TestDatabase database = server.open(folder)) {
            database.run("CREATE TABLE t (x " + column + ")", "INSERT INTO t VALUES (NULL), (" + literal + ")");
            assertThatThrownBy(() -> read(database.table("t"), RowType.of(optional("x", type))))
                    .isInstanceOf(DataException.class)
                    .hasMessageContaining("row 2: column \"x\"");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"SQLITE", "MARIADB"})
    void nanIsAnErrorWhereItCannotBeHeld(Server server) throws Exception {
        try (TestDatabase database = server.open(folder)) {
            RowType type = RowType.of(optional("x", Scalar.FLOAT64));
            assertThatThrownBy(() -> write(database.table("t"), type, List.of(row(Double.NaN))))
                    .hasMessageContainingAll("in.csv:1", "NaN");
        }
    }

    @Test
    void rowsThatATriggerDropsFailTheLoad() throws Exception {
        try (TestDatabase database = Server.POSTGRESQL.open(folder)) {
            database.run(
                    "CREATE TABLE t (n INT)",
                    "CREATE FUNCTION odd() RETURNS trigger LANGUAGE plpgsql AS"
                            + " 'BEGIN IF NEW.n = 2 THEN RETURN NULL; END IF; RETURN NEW; END'",
                    "CREATE TRIGGER odd BEFORE INSERT ON t FOR EACH ROW EXECUTE FUNCTION odd()");
            assertThatThrownBy(() -> write(database.table("t"), NUMBER, List.of(row(1L), row(2L))))
                    .hasMessageContaining("2 rows were sent, but the database stored 1");
            assertThat(database.select("SELECT * FROM t")).isEmpty();
        }
    }

    @Test
    void sqlitesOwnConflictClauseLosesNoRow() throws Exception {
        try (TestDatabase database = Server.SQLITE.open(folder)) {
            database.run("CREATE TABLE t (n INT UNIQUE ON CONFLICT REPLACE)");
            assertThatThrownBy(() -> write(database.table("t"), NUMBER, List.of(row(1L), row(1L))))
                    .hasMessageContaining("in.csv:2");
        }
    }

    @Test
    void postgresTypesOfItsOwnAreExchangedAsText() throws Exception {
        try (TestDatabase database = Server.POSTGRESQL.open(folder)) {
            database.run("CREATE TYPE mood AS ENUM ('ok')", "CREATE TABLE t (name mood, host inet, tags jsonb)");
            RowType type = RowType.of(
                    NAME.field(0), required("host", Scalar.TEXT), required("tags", new ListType(Scalar.TEXT, false)));
            List<List<Object>> rows = List.of(row("ok", "192.0.2.1", List.of("a")));
            write(database.table("t"), type, rows);
            assertThat(read(database.table("t"), type)).isEqualTo(rows);
            assertThatThrownBy(() -> write(database.table("u"), NAME, List.of(row("a"), row("a\0b"))))
                    .hasMessageContainingAll("in.csv:2", "NUL");
        }
    }

    @Test
    void h2ArraysAreLists() throws Exception {
        try (TestDatabase database = Server.H2.open(folder)) {
            database.run("CREATE TABLE t (a VARCHAR(3) ARRAY, b TIMESTAMP WITH TIME ZONE ARRAY, c NUMERIC(5,2) ARRAY)");
            RowType type = RowType.of(
                    required("a", new ListType(Scalar.TEXT, true)),
                    required("b", new ListType(TimeType.INSTANT, false)),
                    required("c", new ListType(new DecimalType(5, 2), false)));
            List<List<Object>> rows =
                    List.of(row(row("x", null), List.of(Instant.EPOCH), List.of(new BigDecimal("1.25"))));
            write(database.table("t"), type, rows);
            assertThat(database.select("SELECT a[1], c[1] FROM t")).containsExactly("x|1.25");
            assertThat(read(database.table("t"), type)).isEqualTo(rows);
        }
    }

    @Test
    void duckDbQueryKeepsTimesInsideLists() throws Exception {
        try (TestDatabase database = Server.DUCKDB.open(folder)) {
            Source query = Jdbc.query(database.url, "SELECT 1 AS n, [TIMESTAMP '2021-09-26 03:00:00'] AS clocks;");
            assertThat(read(query, query.discover()))
                    .containsExactly(row(1, List.of(LocalDateTime.parse("2021-09-26T03:00"))));
        }
    }

    @ParameterizedTest
    @EnumSource(names = "DUCKDB", mode = EnumSource.Mode.EXCLUDE)
    void replaceThatWouldCascadeIsRefused(Server server) throws Exception {
        try (TestDatabase database = server.open(folder)) {
            database.run(
                    "CREATE TABLE t (n INT PRIMARY KEY)",
                    "CREATE TABLE child (n INT, FOREIGN KEY (n) REFERENCES t (n) ON DELETE CASCADE)");
            String url = database.url + (server == Server.SQLITE ? "&foreign_keys=true" : "");
            assertThatThrownBy(() -> Jdbc.table(url, "t").replace().check(NUMBER))
                    .hasMessageContaining("replace() would also change");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MARIADB", "CONNECTOR_J"})
    void connectionCutInMidLoadLeavesTheTableAsItWas(Server server) throws Exception {
        try (TestDatabase database = server.open(folder)) {
            write(database.table("t"), NUMBER, List.of(row(-1L)));
            List<List<Object>> rows =
                    LongStream.range(0, 5000).mapToObj(Drive::row).toList();
            for (String table : List.of("t", "fresh")) {
                assertThatThrownBy(
                                () -> write(database.table(table).replace(), NUMBER, rows, () -> cutOthers(database)))
                        .isInstanceOf(StorageException.class);
            }
            assertThat(database.select("SELECT n FROM t")).containsExactly("-1");
            assertThatThrownBy(() -> database.table("fresh").discover()).hasMessageContaining("no such table");
        }
    }

    /** Ends the other sessions that are at work in this test's own schema or database. */
    private static void cutOthers(TestDatabase database) {
        try {
            if (database.server == Server.POSTGRESQL) {
                database.select("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE pid <>"
                        + " pg_backend_pid() AND query LIKE 'COPY \"' || current_schema() || '%'");
            } else {
                for (String id : database.select("SELECT id FROM information_schema.processlist"
                        + " WHERE db = DATABASE() AND id <> CONNECTION_ID()")) {
                    database.run("KILL " + id);
                }
            }
        } catch (SQLException e) {
            // A session may end by itself between the listing and the KILL.
            assertThat(e.getMessage()).contains("Unknown thread id");
        }
    }

    /** A driver that fetched the whole result first would meet the error in its last row. */
    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "DUCKDB"})
    void firstRowsArriveBeforeTheLastAreComputed(Server server) throws Exception {
        try (TestDatabase database = server.open(folder)) {
            String sql = "SELECT CAST(CASE WHEN i < 5000000 THEN '1' ELSE 'x' END AS BIGINT) AS n FROM "
                    + (server == Server.DUCKDB ? "range(5000001) t(i)" : "(SELECT generate_series(1, 5000000) AS i) t");
            Split split = Jdbc.query(database.url, sql)
                    .plan(ScanRequest.all(NUMBER))
                    .splits()
                    .get(0);
            try (SplitReader reader = split.open(Drive.CONTEXT)) {
                assertThat(reader.next().next(Rejects.THROW).size()).isPositive();
            }
        }
    }

    @Test
    void databaseThatEndsWithItsConnectionIsNoSink() {
        assertThatThrownBy(() -> Jdbc.table("jdbc:sqlite::memory:", "t").check(NUMBER))
                .hasMessageContaining("would vanish");
    }

    @ParameterizedTest
    @EnumSource(names = {"MARIADB", "CONNECTOR_J"})
    void floatOfAQueryKeepsItsDigitsAndTheRowsTheirOrder(Server server) throws Exception {
        try (TestDatabase database = server.open(folder)) {
            database.run("CREATE TABLE t (n INT, x FLOAT)", "INSERT INTO t VALUES (1, 1.2345678), (2, 16777215)");
            RowType type = RowType.of(required("x", Scalar.FLOAT32));
            for (String end : List.of(";", " -- latest first", " LIMIT 2")) {
                Source query = Jdbc.query(database.url, "SELECT * FROM t WHERE n > ? ORDER BY n DESC" + end, 0);
                assertThat(read(query, type)).containsExactly(row(16777215f), row(1.2345678f));
            }
            assertThatThrownBy(() -> read(Jdbc.query(database.url, "SELECT x FROM t FOR UPDATE"), type))
                    .hasMessageContaining("AS DOUBLE");
        }
    }

    @Test
    void replaceDoesNotCascadeIntoANamesakeInAnotherSchema() throws Exception {
        try (TestDatabase database = Server.H2.open(folder)) {
            database.run(
                    "CREATE TABLE t (n BIGINT PRIMARY KEY)",
                    "CREATE SCHEMA archive",
                    "CREATE TABLE archive.t (n BIGINT REFERENCES public.t (n) ON DELETE CASCADE)");
            assertThatThrownBy(() -> write(database.table("t").replace(), NUMBER, List.of(row(1L))))
                    .hasMessageContaining("foreign key acts on delete");
        }
    }
}
