package rejects;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static rejects.AccountSchema.ACCOUNT;
import static rejects.SaleSchema.SALE;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.RejectFile;
import dev.schemas.Row;
import dev.schemas.annotation.*;
import dev.schemas.csv.Csv;
import dev.schemas.error.DataException;
import dev.schemas.jdbc.Jdbc;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows that were rejected are edited in the reject file, and read with the same schema. */
class MendingTest {
    private Loads loads;

    @Schema
    record Account(
            long id,
            @Sensitive @Min(1000) int pin,
            @Format("dd.MM.yyyy") LocalDate opened,
            String name) {}

    @BeforeEach
    void start(@TempDir Path folder) {
        loads = new Loads(folder);
    }

    private Job job(String rejects) {
        return Job.create().rejects(loads.at(rejects));
    }

    private List<Sale> mended(String rejects) {
        return Flow.read(RejectFile.of(loads.at(rejects)), SALE).toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"r.csv", "r.jsonl", "r.tsv"})
    void csvRowKeepsItsHeaderDelimiterNullsAndSpellings(String rejects) throws IOException {
        String file = loads.write("in.csv", """
                Sales of April
                Day;Extra;Note;Price;Quantity;ID
                31/03/2024;;-;2,5;1;1
                03/04/2024;;-;1.234,50;zwei;2
                03/04/2024;;"a;""b""
                c";1.234,50;zwei;3
                03/04/2024;;-;1.234,50;4;4;surplus
                """);
        assertThat(job(rejects).count(Flow.read(Csv.file(file).nullValues("-"), SALE)))
                .isEqualTo(1);
        Files.delete(Path.of(file));
        loads.edit(rejects, ";zwei;", ";2;");
        loads.edit(rejects, ";surplus", "");
        Sale plain = Sale.of(3, 2);
        assertThat(mended(rejects))
                .containsExactly(
                        Sale.of(2, 2),
                        new Sale(3, 2, plain.price(), plain.day(), Optional.of("a;\"b\"\nc")),
                        Sale.of(4, 4));
    }

    @Test
    void spellingThatOnlyALateRowSettlesIsKept() throws IOException {
        String file = loads.write(
                "in.csv",
                "id,quantity,price,day,note\n2,zwei,1234.50,03/04/2024,\n" + "1,1,1,2024-01-01,\n".repeat(40_000)
                        + "1,1,1,31/01/2024,\n");
        job("r.csv").count(Flow.read(file, SALE));
        loads.edit("r.csv", ",zwei,1234", ",2,1234");
        assertThat(mended("r.csv")).containsExactly(Sale.of(2, 2));
    }

    @Test
    void filesWithDifferentHeadersAndFormatsShareOneRejectFile() throws IOException {
        loads.write("in/a.csv", "id,quantity,price,day,note\n1,1,1,2024-04-03,\n2,BAD,1234.5,2024-04-03,\n");
        loads.write("in/b.csv", "quantity|day|id|price\nBAD|2024-04-03|3|1234.5\n");
        loads.write("in/c.json", "[{\"id\":4,\n\"quantity\":\"BAD\",\"price\":1234.5,\"day\":\"2024-04-03\"}]");
        loads.write("in/d.jsonl", "{\"id\":5,\"price\":1234.5,\"day\":\"2024-04-03\",\"quantity\":BAD}\n");
        job("r.csv").count(Flow.read(loads.at("in"), SALE));
        loads.edit("r.csv", "BAD", "7");
        assertThat(mended("r.csv")).containsExactly(Sale.of(2, 7), Sale.of(3, 7), Sale.of(4, 7), Sale.of(5, 7));
        assertThat(Flow.read(RejectFile.of(loads.at("r.csv")).source("b.csv"), SALE)
                        .toList())
                .containsExactly(Sale.of(3, 7));
    }

    @Test
    void partitionOfARowIsKeptBesideItAndCanBeMendedToo() throws IOException {
        loads.write("in/day=2024-04-03/a.csv", "id,quantity,price,note\n1,1,1,\n2,zwei,1234.5,\n");
        loads.write("in/day=yesterday/a.jsonl", "{\"id\":3,\"quantity\":3,\"price\":1234.5}");
        job("r.jsonl").count(Flow.read(loads.at("in"), SALE));
        assertThat(loads.entries("r.jsonl", "partition"))
                .containsExactly("{\"day\":\"2024-04-03\"}", "{\"day\":\"yesterday\"}");
        loads.edit("r.jsonl", ",zwei,", ",2,");
        loads.edit("r.jsonl", "yesterday", "2024-04-03");
        assertThat(mended("r.jsonl")).containsExactly(Sale.of(2, 2), Sale.of(3, 3));
    }

    @Test
    void valueThatTheReaderCouldNotHoldIsNotTurnedIntoNull() throws SQLException {
        String url = "jdbc:h2:mem:unheld";
        RowType type = RowType.of(Field.optional("at", TimeType.DATE_TIME));
        try (Connection connection = DriverManager.getConnection(url);
                Statement sql = connection.createStatement()) {
            sql.execute(
                    "create table t as select * from (values timestamp '2024-01-01 00:00:00', timestamp '999999-01-01 00:00:00') v(at)");
            assertThat(job("r.jsonl").count(Flow.read(Jdbc.table(url, "t"), type)))
                    .isEqualTo(1);
        }
        assertThatThrownBy(() ->
                        Flow.read(RejectFile.of(loads.at("r.jsonl")), type).count())
                .hasMessageContaining("999999");
    }

    @Test
    void parquetRowIsConvertedAgainAsItWasStored() throws IOException {
        RowType stored = RowType.of(
                Field.required("ID", Scalar.INT32),
                Field.required("pin", Scalar.INT64),
                Field.required("opened", Scalar.DATE),
                Field.required("name", Scalar.BINARY));
        LocalDate day = LocalDate.of(2024, 4, 3);
        byte[] name = "Zoë".getBytes(UTF_8);
        Flow.of(stored, List.of(Row.of(stored, 1, 1111L, day, name), Row.of(stored, 2, 987L, day, name)))
                .write(loads.at("in.parquet"));
        job("r.jsonl").count(Flow.read(loads.at("in.parquet"), ACCOUNT));
        assertThat(loads.entries("r.jsonl", "row", "field", "value", "raw"))
                .containsExactly("2|pin|***|{\"ID\":2,\"pin\":987,\"opened\":\"2024-04-03\",\"name\":\"Zoë\"}");
        Flow<Account> again = Flow.read(RejectFile.of(loads.at("r.jsonl")), ACCOUNT);
        loads.edit("r.jsonl", ":987,", ":987.5,");
        assertThatThrownBy(again::toList)
                .hasMessageContaining("r.jsonl:1: column \"pin\"")
                .hasMessageNotContaining("987.5");
        loads.edit("r.jsonl", ":987.5,", ":9870,");
        assertThat(again.toList()).containsExactly(new Account(2, 9870, day, "Zoë"));
    }

    @Test
    void tableRowIsMendedAndRejectsCanLiveInATable() throws SQLException {
        String url = "jdbc:h2:mem:mending";
        try (Connection connection = DriverManager.getConnection(url);
                Statement sql = connection.createStatement()) {
            sql.execute("create table sale(id int, quantity int, price decimal(12, 3), \"DAY\" date)");
            sql.execute(
                    "insert into sale values (1, 1, 1, '2024-04-03'), (2, 2, 1234.567, '2024-04-03'), (3, null, 1234.5, '2024-04-03')");
            assertThat(Job.create().rejects(Jdbc.table(url, "bad")).count(Flow.read(Jdbc.table(url, "sale"), SALE)))
                    .isEqualTo(1);
            sql.execute("update bad set raw = replace(replace(raw, '.567', '.5'), 'null', '3')");
            assertThat(Flow.read(RejectFile.of(Jdbc.table(url, "bad")), SALE).toList())
                    .containsExactly(Sale.of(2, 2), Sale.of(3, 3));
        }
    }

    @Test
    void rowOfAStepIsMendedWithItsSensitiveValues() throws IOException {
        String file = loads.write(
                "in.csv", "id,pin,opened,name\n1,1111,03.04.2024,a\n2,2222,03.04.2024,nobody\n3,1,03.04.2024,c\n");
        job("r.csv").count(Flow.read(file, ACCOUNT).check("named", ACCOUNT.name.ne("nobody")));
        loads.edit("r.csv", "nobody", "b");
        assertThat(Flow.read(RejectFile.of(loads.at("r.csv")).step("check"), ACCOUNT)
                        .toList())
                .containsExactly(new Account(2, 2222, LocalDate.of(2024, 4, 3), "b"));
    }

    @Test
    void rowThatIsStillBadIsRejectedAgainAndCanBeMendedThere() throws IOException {
        job("r.jsonl").count(Flow.read(loads.sales("in.csv", 4, id -> id > 1), SALE));
        loads.edit("r.jsonl", "2,x,", "2,2,");
        loads.edit("r.jsonl", "3,x,", "3,\\\"x,");
        assertThat(job("again.jsonl").toList(Flow.read(RejectFile.of(loads.at("r.jsonl")), SALE)))
                .containsExactly(Sale.of(2, 2));
        assertThat(loads.entries("again.jsonl", "source", "line"))
                .containsExactly(loads.at("r.jsonl") + "|2", loads.at("r.jsonl") + "|3");
        loads.edit("again.jsonl", "3,\\\"x,", "3,3,");
        loads.edit("again.jsonl", "4,x,", "4,4,1234.50,2024-04-03,\\n5,5,");
        assertThat(mended("again.jsonl")).containsExactly(Sale.of(3, 3), Sale.of(4, 4), Sale.of(5, 5));
    }

    @Test
    void bytesThatWereNotUtf8MustBeMended() throws IOException {
        Path file = Path.of(loads.sales("in.csv", 1, id -> false));
        Files.writeString(file, "2,1,1,2024-04-03,café\n", StandardCharsets.ISO_8859_1, StandardOpenOption.APPEND);
        job("r.csv").count(Flow.read(file, SALE));
        assertThatThrownBy(() -> mended("r.csv")).hasMessageContaining("U+FFFD");
        loads.edit("r.csv", "\uFFFD", "é");
        assertThat(mended("r.csv").get(0).note()).contains("café");
    }

    @Test
    void fileWithNoRejectsHasNoRows() throws IOException {
        for (String rejects : List.of("r.csv", "r.jsonl", "r.parquet")) {
            job(rejects).count(Flow.read(loads.sales("in.csv", 1, id -> false), SALE));
            assertThat(mended(rejects)).isEmpty();
        }
    }

    /** The samples hold a row of CSV, one of partitioned JSON and one of Parquet. Users keep such files, so they stay. */
    @ParameterizedTest
    @ValueSource(strings = {"version-1.csv", "version-1.jsonl"})
    void rejectFileOfVersionOneIsMended(String name) throws IOException {
        loads.write(name, Files.readString(Path.of("src/test/resources/rejects", name)));
        loads.edit(name, "2;0;", "2;5;");
        loads.edit(name, "\":0,", "\":6,");
        assertThat(mended(name)).containsExactly(Sale.of(2, 5), Sale.of(3, 6), Sale.of(3, 6));
    }

    @Test
    void otherVersionDamagedLayoutAndOverwritingAreRefused() throws IOException {
        job("r.jsonl").count(Flow.read(loads.sales("in.csv", 2, id -> id > 1), SALE));
        assertThatThrownBy(() -> job("r.jsonl").count(Flow.read(RejectFile.of(loads.at("r.jsonl")), SALE)))
                .hasMessageContaining("send them elsewhere");
        assertThatThrownBy(() ->
                        Flow.read(RejectFile.of(loads.at("r.jsonl")), ACCOUNT).count())
                .hasMessageContainingAll("r.jsonl:1", "no column \"pin\"");
        loads.edit("r.jsonl", "\"layout\":\"{", "\"layout\":\"{{");
        assertThatThrownBy(() -> mended("r.jsonl"))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("r.jsonl:1: the layout");
        loads.edit("r.jsonl", "\"version\":1", "\"version\":2");
        assertThatThrownBy(() -> mended("r.jsonl")).hasMessageContaining("has version 2");
    }
}
