package dev.schemas.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class UsageTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {"head", "describe", "infer", "validate", "convert", "sort", "partition", "join", "ddl", "diff"})
    void eachCommandHasHelpWithAnExample(String command) {
        assertThat(new Shell(folder).run("--help").done()).contains("  " + command + " ");
        assertThat(new Shell(folder).run(command + " --help").done())
                .contains("Usage: schemas " + command, "Examples:", "--threads");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "covert",
                "head",
                "head -",
                "head ~/a.csv ~/b.csv",
                "head ~/a.csv -n x",
                "head ~/a.csv -n -1",
                "head ~/a.csv --from xls",
                "head ~/a.csv --charset klingon",
                "head ~/a.csv --delimiter ab",
                "head ~/a.csv --skip-lines -1",
                "head ~/a.csv --table t",
                "head ~/a.csv --threads 0",
                "head ~/a.csv --memory lots",
                "head ~/a.csv --memory 9t",
                "head ~/a.csv --day-first --month-first",
                "head ~/a.csv --from csv.gz",
                "convert ~/a.csv",
                "convert ~/a.csv -",
                "convert ~/a.csv ~/b.xyz",
                "convert ~/a.csv ~/b.csv.xz",
                "convert ~/a.csv ~/b.csv --mode merge",
                "convert ~/a.csv jdbc:h2:mem:",
                "convert ~/a.csv ~/b.csv --reject-budget 5",
                "validate ~/a.csv",
                "ddl ~/a.json",
                "ddl ~/A.java --dialect h2",
                "sort ~/a.csv"
            })
    void badUsageIsStatusTwoWithNothingOnStandardOutput(String line) {
        Shell shell = new Shell(folder);
        shell.write("a.csv", "id\n1\n");
        Shell.Result result = shell.run(line);
        assertThat(result.failed(2)).contains("--help");
        assertThat(result.out()).isEmpty();
    }

    @Test
    void misspeltCommandsAndOptionsGetASuggestion() {
        assertThat(new Shell(folder).run("covert a b").failed(2)).contains("did you mean \"convert\"");
        assertThat(new Shell(folder).run("head a.csv --delimeter ;").failed(2))
                .contains("did you mean \"--delimiter\"");
    }

    @Test
    void standardInputServesOneArgument() {
        Shell shell = new Shell(folder);
        shell.input(shell.input("id\n1\n").run("infer - --from csv --json").done());
        assertThat(shell.run("validate - --from csv --schema -").failed(2)).contains("only one argument may be -");
    }

    @Test
    void theQueryOfAUrlIsNotRepeated() {
        assertThat(new Shell(folder)
                        .run("head https://localhost/export?token=s3cret")
                        .failed(2))
                .contains("https://localhost/export")
                .doesNotContain("s3cret");
    }

    @Test
    void aStackTraceNeedsVerbose() {
        assertThat(new Shell(folder).run("head ~/none.csv").failed(1))
                .hasLineCount(1)
                .contains("none.csv");
        assertThat(new Shell(folder).run("head ~/none.csv --verbose").err()).contains("\tat dev.schemas.");
    }

    /** Each case is a file, the command that fails on it, and the options that its error must name and that mend it, if any. */
    static Stream<List<String>> remedies() {
        return Stream.of(
                List.of("a.csv", "Report\nid,name\n1,a\n2,b\n", "", "--skip-lines 1", "--skip-lines 1"),
                List.of("a.csv", "1,2.5\n3,4.5\n", "", "--no-header", "--no-header"),
                List.of("a.csv", "id,name\n1,a\n2,b\nthe end\n", "", "--skip-last-lines N", "--skip-last-lines 1"),
                List.of("a.csv", "id,name\n1,\"a\n2,b\n", "", "--no-quotes", "--no-quotes"),
                List.of("a.csv", "id,name\n1,\"a\\\"b\"\n", "", "--escape C", "--escape \\"),
                List.of("a.csv", "day\n03/04/2024\n", "--schema ~/day.json", "--day-first", "--day-first"),
                List.of(
                        "a.csv",
                        "day,other\n2024-04-03,1\n",
                        "--schema ~/day.json",
                        "--allow-missing size",
                        "--allow-missing size"),
                List.of("a.csv", "id,b,c\n1,2,3\n", "--max-columns 2", "raise --max-columns", ""),
                List.of("a.jsonl", "{\"a\": {\"b\": 1}}\n", "", "use --flatten", "--flatten"),
                List.of("a.csv", "day,size\n,1\n", "--schema ~/day.json", "\"nullable\" in the schema document", ""),
                List.of("a.jsonl", "{\"a\": [1, 2]}\n", "", "--list-separator '|'", "--list-separator |"),
                List.of("a.jsonl", "{\"a\": {\"b\": {\"c\": 1}}}\n", "--max-depth 2", "--max-depth", ""));
    }

    @ParameterizedTest
    @MethodSource("remedies")
    void remediesAreSpeltAsOptionsAndWork(List<String> example) {
        Shell shell = new Shell(folder);
        shell.write(example.get(0), example.get(1));
        shell.write("day.json", """
                {"version": 1, "table": "t", "fields": [{"name": "day", "type": "date"}, {"name": "size", "type": "int32", "nullable": true}]}""");
        String command = "convert ~/" + example.get(0) + " ~/out.csv " + example.get(2);
        assertThat(shell.run(command).failed(1))
                .contains(example.get(3))
                .doesNotContainPattern("[a-z]\\(\\)|file\\(location\\)");
        if (!example.get(4).isEmpty()) {
            shell.run(command + " " + example.get(4)).failed(0);
        }
    }

    @Test
    void aUsersTextIsNotTakenForARemedy() {
        Shell shell = new Shell(folder).input("id\nsay noHeader() or maxColumns now\n");
        shell.write(
                "id.json", "{\"version\": 1, \"table\": \"t\", \"fields\": [{\"name\": \"id\", \"type\": \"int32\"}]}");
        assertThat(shell.run("head - --from csv --schema ~/id.json").failed(1))
                .contains("\"say noHeader() or maxColumns now\"");
    }

    @Test
    void schemaDocumentPast64MebibytesIsRefused() {
        assertThat(new Shell(folder)
                        .input(new byte[(64 << 20) + 1])
                        .run("ddl - --dialect h2")
                        .failed(1))
                .contains("more than 64 MiB");
    }
}
