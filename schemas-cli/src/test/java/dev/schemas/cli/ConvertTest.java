package dev.schemas.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConvertTest {
    private static final String ORDERS = "id,city,price\n1,Zürich,1.5\n2,東京,\n3,Oslo,10.25\n";
    private static final String SCHEMA = """
            {"version": 1, "table": "orders", "fields": [
              {"name": "id", "type": "int64", "key": true},
              {"name": "price", "type": "decimal", "precision": 6, "scale": 2, "nullable": true, "min": 0}]}""";

    @TempDir
    Path folder;

    private Shell shell;

    @BeforeEach
    void start() {
        shell = new Shell(folder);
        shell.write("orders.csv", ORDERS);
        shell.write("order.json", SCHEMA);
    }

    @Test
    void writesParquetThatAnotherReaderReads() throws SQLException {
        shell.run("convert ~/orders.csv ~/orders.parquet --compression zstd --threads 2 --memory 64m")
                .done();
        assertThat(shell.query("jdbc:duckdb:", "FROM '~/orders.parquet'"))
                .containsExactly("1|Zürich|1.5", "2|東京|null", "3|Oslo|10.25");
        assertThat(shell.query("jdbc:duckdb:", "SELECT DISTINCT compression FROM parquet_metadata('~/orders.parquet')"))
                .containsExactly("ZSTD");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "tsv", "json", "jsonl", "jsonl.gz", "csv.zst", "parquet", "avro", "xlsx", "xml"})
    void eachFormatGoesThroughAPipe(String format) {
        byte[] piped = shell.run("convert ~/orders.csv - --to " + format).bytes();
        assertThat(shell.input(piped)
                        .run("convert - - --to csv --from " + format)
                        .done())
                .isEqualTo(ORDERS);
    }

    @Test
    void fromAndToOverruleTheExtension() {
        shell.write("orders.txt", ORDERS);
        assertThat(shell.run("head ~/orders.txt").failed(2)).contains("--from");
        shell.run("convert ~/orders.txt ~/out.dat --from csv --to tsv").done();
        assertThat(shell.read("out.dat")).isEqualTo(ORDERS.replace(',', '\t'));
    }

    @Test
    void optionsReachTheFilesOfAFolderAndOfAZip() throws IOException {
        shell.write("in/a.csv", "id,name\n1,?\n");
        shell.write("in/b.csv", "id,name\n2,x\n");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(folder.resolve("download.zip")))) {
            zip.putNextEntry(new ZipEntry("a.csv"));
            zip.write("id,name\n1,?\n".getBytes(UTF_8));
        }
        assertThat(shell.run("convert ~/in - --to csv --null ?").done()).isEqualTo("id,name\n1,\n2,x\n");
        assertThat(shell.run("convert ~/download.zip - --to csv --null ?").done())
                .isEqualTo("id,name\n1,\n");
    }

    @Test
    void anOptionGoesToTheInputIfItCanAndElseToTheOutput() {
        shell.write("hive.csv", "id\u0001name\n1\u0001NA\n");
        assertThat(shell.run("convert ~/hive.csv - --to csv --delimiter \\x01 --null NA --out-delimiter ; --out-null -")
                        .done())
                .isEqualTo("id;name\n1;-\n");
        assertThat(shell.input("{\"a\": 1, \"b\": null}")
                        .run("convert - - --from json --to csv --delimiter \\t --null NA")
                        .done())
                .isEqualTo("a\tb\n1\tNA\n");
    }

    @Test
    void anOptionThatNeitherEndTakesIsRefused() {
        assertThat(shell.run("convert ~/orders.csv ~/out.parquet --crlf").failed(2))
                .contains("--crlf is for csv output");
        assertThat(shell.run("convert ~/orders.csv ~/out.jsonl --out-charset latin1")
                        .failed(2))
                .contains("--out-charset");
        assertThat(folder.resolve("out.parquet")).doesNotExist();
    }

    @Test
    void appendingToAFileIsRefusedAndLeavesIt() {
        shell.write("out.csv", "old\n");
        assertThat(shell.run("convert ~/orders.csv ~/out.csv --mode append").failed(2))
                .contains("replaced as a whole");
        assertThat(shell.read("out.csv")).isEqualTo("old\n");
    }

    @Test
    void aBadRowFailsTheJobAndLeavesTheOldFile() {
        shell.write("bad.csv", "id,price\n1,2\nx,3\n");
        shell.write("out.csv", "old\n");
        assertThat(shell.run("convert ~/bad.csv ~/out.csv --schema ~/order.json")
                        .failed(1))
                .startsWith("schemas: bad.csv:3: column \"id\": \"x\"");
        assertThat(shell.read("out.csv")).isEqualTo("old\n");
    }

    @Test
    void rejectedRowsAreCountedAloudAndKeptWithinABudget() {
        shell.write("bad.csv", "id,price\n1,2\nx,3\n3,-1\n");
        String convert = "convert ~/bad.csv ~/out.csv --schema ~/order.json --rejects ~/rejects.jsonl";
        assertThat(shell.run(convert + " --reject-budget 1").failed(1)).contains("--reject-budget");
        assertThat(shell.run(convert + " --reject-budget 70%").failed(0))
                .contains("rejected 2 rows; see rejects.jsonl");
        assertThat(shell.read("out.csv")).isEqualTo("id,price\n1,2.00\n");
        assertThat(shell.read("rejects.jsonl")).hasLineCount(2).contains("x,3", "3,-1");

        shell.write(
                "rejects.jsonl",
                shell.read("rejects.jsonl").replace("x,3", "2,3").replace("3,-1", "3,1"));
        assertThat(shell.run("convert ~/rejects.jsonl - --to csv --from rejects --schema ~/order.json")
                        .done())
                .isEqualTo("id,price\n2,3.00\n3,1.00\n");
    }

    @Test
    void rejectsNeverOverwriteTheInput() {
        assertThat(shell.run("convert ~/orders.csv ~/out.csv --rejects ~/./orders.csv")
                        .failed(2))
                .contains("would overwrite");
        assertThat(shell.run("convert ~/*.csv ~/out.json --rejects ~/orders.csv")
                        .failed(2))
                .contains("would overwrite");
        assertThat(shell.read("orders.csv")).isEqualTo(ORDERS);
    }

    @Test
    void columnsThatTheSchemaLeavesOutAreNamed() {
        assertThat(shell.run("convert ~/orders.csv ~/out.csv --schema ~/order.json")
                        .failed(0))
                .contains("ignored", "\"city\"");
    }

    @Test
    void sortsByColumnsInEitherDirection() {
        shell.write("a.csv", "k,n\nb,9\na,\na,9\na,10\n");
        assertThat(shell.run("sort ~/a.csv - --to csv --by k,n:desc").done()).isEqualTo("k,n\na,10\na,9\na,\nb,9\n");
        assertThat(shell.run("sort ~/orders.csv - --to csv --by pirce").failed(2))
                .contains("did you mean \"price\"");
    }

    @Test
    void headAndDescribePrintTables() {
        assertThat(shell.run("head ~/orders.csv -n 2").done()).isEqualTo("""
                id  city    price
                --  ------  -----
                 1  Zürich    1.5
                 2  東京     null
                """);
        assertThat(shell.run("describe ~/orders.csv --to csv").done()).contains("\nid,long,3,0,3,1,3,2.0,1.0\n");
    }

    @Test
    void progressShowsOnATerminalAndIsWipedAway() {
        Shell.Result result = shell.terminals("err").run("convert ~/orders.csv ~/out.csv");
        assertThat(result.err())
                .contains("\r[####################] 100%  3 rows")
                .endsWith(" \rWrote 3 rows to out.csv\n");
        assertThat(result.out()).isEmpty();
        shell.terminals("out,err").run("convert ~/orders.csv - --to csv").done();
    }
}
