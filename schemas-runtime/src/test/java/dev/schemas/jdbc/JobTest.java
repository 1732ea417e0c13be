package dev.schemas.jdbc;

import static dev.schemas.Exprs.col;
import static dev.schemas.Exprs.value;
import static dev.schemas.type.Field.required;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.Row;
import dev.schemas.error.DataException;
import dev.schemas.error.ValidationException;
import dev.schemas.io.Source;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import java.sql.PreparedStatement;
import java.sql.Statement;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Tables in whole jobs, on the engine's threads. */
class JobTest extends OnEachDatabase {
    private static final RowType TYPE =
            RowType.of(required("id", Scalar.INT64).with(KEY), required("name", Scalar.TEXT));

    private static Flow<Row> rows(LongStream ids) {
        return Flow.of(
                TYPE,
                ids.mapToObj(id -> Row.of(TYPE, id, "name ".repeat(20) + id)).toList());
    }

    @Test
    void tablesOfOneJobCommitTogether() throws Exception {
        Job.create()
                .write(rows(LongStream.of(1, 2)), database.table("a").rowNumbers("n"))
                .write(rows(LongStream.of(3)), database.table("b"))
                .run();
        Job failing = Job.create()
                .write(rows(LongStream.of(7)), database.table("b").replace())
                .write(rows(LongStream.of(8)), database.table("c"))
                .write(rows(LongStream.of(9, 9)), database.table("d"));
        assertThatThrownBy(failing::run).isInstanceOf(DataException.class);
        assertThat(database.select("SELECT id FROM a UNION ALL SELECT id FROM b"))
                .containsExactlyInAnyOrder("1", "2", "3");
        for (String dropped : List.of("c", "d")) {
            assertThatThrownBy(() -> database.table(dropped).discover()).hasMessageContaining("no such table");
        }
    }

    @Test
    void laterTableMayReferToRowsOfAnEarlierOne() throws Exception {
        database.run(
                "CREATE TABLE a (id BIGINT PRIMARY KEY, name TEXT)",
                "CREATE TABLE b (id BIGINT, name TEXT, FOREIGN KEY (id) REFERENCES a (id))");
        Flow<Row> one = rows(LongStream.of(1));
        Job.create()
                .write(one, database.table("a"))
                .write(one, database.table("b"))
                .run();
        assertThat(database.select("SELECT id FROM b")).containsExactly("1");
    }

    @Test
    void matchingRowsAreDeletedAndOthersLoadedInOneTransaction() throws Exception {
        database.run(
                "CREATE TABLE a (id BIGINT NOT NULL, name VARCHAR(200) NOT NULL)",
                "INSERT INTO a VALUES (1, 'old'), (1, 'older'), (2, 'old'), (3, 'old')");
        Job job = Job.create()
                .write(
                        rows(LongStream.of(1, 3, 4)).select("id"),
                        database.table("a").deleteMatching())
                .write(
                        rows(LongStream.of(1)).set("name", value("new")),
                        database.table("a").append());

        assertThatThrownBy(job.write(rows(LongStream.of(9, 9)), database.table("b"))::run)
                .isInstanceOf(DataException.class);
        assertThat(database.select("SELECT name FROM a")).containsExactlyInAnyOrder("old", "older", "old", "old");

        job.run();
        assertThat(database.select("SELECT id FROM a WHERE name = 'old'")).containsExactly("2");
        assertThat(database.select("SELECT id FROM a WHERE name <> 'old'")).containsExactly("1");
    }

    @Test
    void deletionMatchesEveryFieldAndRefusesOnesThatMayBeNull() throws Exception {
        Flow<Row> two = rows(LongStream.of(1, 2));
        JdbcTable deletions = database.table("a").deleteMatching();
        assertThatThrownBy(() -> two.write(deletions)).hasMessageContaining("no such table");
        two.write(database.table("a"));
        database.run("UPDATE a SET name = 'other' WHERE id = 2");

        assertThatThrownBy(() -> two.makeOptional("name").write(deletions))
                .hasMessageContainingAll("name", "may be null");
        two.write(deletions);

        assertThat(database.select("SELECT id FROM a")).containsExactly("2");
    }

    /** The rows are more than SQLite keeps in its cache. */
    @Test
    @Timeout(60)
    void tableIsCopiedWithinItsDatabaseAndRewrittenFromItself() throws Exception {
        rows(LongStream.range(0, 40_000)).write(database.table("a"));
        Flow<Row> a = Flow.read(database.table("a"), TYPE);
        Job.create().write(a, database.table("b")).write(a, database.table("c")).run();
        a.filter(col("id").ge(10)).write(database.table("a").replace());
        assertThat(database.select(
                        "SELECT COUNT(*) FROM a UNION ALL SELECT COUNT(*) FROM b UNION ALL SELECT COUNT(*) FROM c"))
                .containsExactlyInAnyOrder("39990", "40000", "40000");
        assertThat(a.limit(3).toList()).hasSize(3);
        assertThat(a.count()).isEqualTo(39_990);
    }

    @Test
    void tableIsReadWithNoSchemaUnderTheNamesItWasGiven() {
        rows(LongStream.of(1, 2)).write(database.table("a"));
        assertThat(Flow.read(database.table("a"))
                        .filter(col("id").gt(1))
                        .single()
                        .getLong("id"))
                .isEqualTo(2);
    }

    @Test
    void tableIsNotReplacedFromItselfOnOneConnectionWhereItWouldReadAsEmpty() throws Exception {
        rows(LongStream.of(1, 2)).write(database.table("a"));
        JdbcTable a = Jdbc.table(database.connection, "a");
        try (Statement create = database.connection.createStatement()) {
            create.execute("CREATE VIEW over_a AS SELECT * FROM a");
        }
        try (PreparedStatement statement = database.connection.prepareStatement("SELECT * FROM a")) {
            for (Source source : List.of(
                    Jdbc.table(database.connection, "over_a"),
                    Jdbc.query(database.connection, "SELECT * FROM over_a"),
                    Jdbc.table(database.connection, "A"),
                    Jdbc.query(database.connection, "SELECT a.* FROM a"),
                    Jdbc.query(statement))) {
                assertThatThrownBy(() -> Flow.read(source, TYPE).write(a.replace()))
                        .isInstanceOf(ValidationException.class)
                        .hasMessageContaining("collect() the rows first");
            }
        }
        assertThat(database.select("SELECT id FROM a")).containsExactlyInAnyOrder("1", "2");

        Flow.read(a, TYPE).filter(col("id").gt(1)).collect().write(a.replace());
        assertThat(database.select("SELECT id FROM a")).containsExactly("2");
    }

    @Test
    void tableIsReplacedFromAnotherOnOneConnection() throws Exception {
        rows(LongStream.of(1)).write(database.table("a"));
        rows(LongStream.of(2)).write(database.table("a_new"));
        for (Source source : List.of(
                Jdbc.table(database.connection, "a_new"), Jdbc.query(database.connection, "SELECT * FROM a_new"))) {
            Flow.read(source, TYPE).write(Jdbc.table(database.connection, "a").replace());
            assertThat(database.select("SELECT id FROM a")).containsExactly("2");
        }
    }

    @Test
    void rejectsDoNotShareAConnectionWithALoadThatTheirCommitWouldPublish() throws Exception {
        rows(LongStream.of(1, 2)).write(database.table("a"));
        Job job = Job.create()
                .rejects(Jdbc.table(database.connection, "bad"))
                .write(
                        rows(LongStream.of(3)).check("never", col("id").lt(0)),
                        Jdbc.table(database.connection, "a").replace());
        Throwable failure = catchThrowable(job::run);
        assertThat(database.select("SELECT id FROM a")).containsExactlyInAnyOrder("1", "2");
        assertThat(failure).isInstanceOf(ValidationException.class).hasMessageContaining("the same Connection");
    }
}
