package dev.schemas.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ValidateTest {
    @TempDir
    Path folder;

    private Shell shell;

    @BeforeEach
    void start() {
        shell = new Shell(folder);
        shell.write("order.json", """
                {"version": 1, "table": "orders", "fields": [
                  {"name": "id", "type": "int64"}, {"name": "pin", "type": "int32", "min": 1, "sensitive": true}]}""");
    }

    @Test
    void goodRowsAreCounted() {
        assertThat(shell.input("id,pin\n1,2\n3,4\n")
                        .run("validate - --from csv --schema ~/order.json")
                        .done())
                .isEqualTo("standard input: 2 rows, all valid\n");
    }

    @Test
    void listsEveryBadRowWithItsLineAndHidesSensitiveValues() {
        shell.write("a.csv", "id,pin\nx,1\n2,2\n3,-4711\n4\n,5\n");
        String err = shell.run("validate ~/a.csv --schema ~/order.json").failed(1);
        assertThat(err.lines().map(line -> line.split(" ", 2)[0]))
                .containsExactly("a.csv:2:", "a.csv:4:", "a.csv:5:", "a.csv:6:", "schemas:");
        assertThat(err)
                .contains("5 rows, 4 bad (2 in \"id\", 1 in \"pin\", 1 as a whole)", "--skip-last-lines N")
                .doesNotContain("4711");
    }

    @Test
    void pastTheCapRowsAreStillCountedAndWritten() {
        shell.write("a.csv", "id,pin\n1,1\n" + "x,1\n".repeat(5000));
        String err = shell.run("validate ~/a.csv --schema ~/order.json --rejects ~/bad.jsonl")
                .failed(1);
        assertThat(err).hasLineCount(102).contains("... and 4,900 more", "5,001 rows, 5,000 bad");
        assertThat(shell.read("bad.jsonl")).hasLineCount(5000);
    }

    @Test
    void aFileOfOnlyBadRowsIsSummedUpLikeAnyOther() {
        shell.write("a.csv", "id,pin\nx,1\ny,1\n");
        assertThat(shell.run("validate ~/a.csv --schema ~/order.json --max-errors 1")
                        .failed(1))
                .hasLineCount(3)
                .contains("2 rows, 2 bad");
    }

    @Test
    void aWrongHeaderOrDocumentIsBadData() {
        shell.write("a.csv", "id,pun\n1,1\n");
        assertThat(shell.run("validate ~/a.csv --schema ~/order.json").failed(1))
                .contains("\"pin\"", "pun");
        assertThat(shell.run("validate ~/a.csv --schema ~/a.csv").failed(1)).startsWith("schemas: a.csv: ");
        assertThat(shell.run("validate ~/a.csv --schema ~/none.json").failed(1)).contains("none.json: no such file");
    }
}
