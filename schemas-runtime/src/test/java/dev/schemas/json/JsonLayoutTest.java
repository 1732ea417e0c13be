package dev.schemas.json;

import static dev.schemas.json.Fixtures.ITEM;
import static dev.schemas.json.Fixtures.inBlocksOf;
import static dev.schemas.json.Fixtures.json;
import static dev.schemas.json.Fixtures.read;
import static dev.schemas.json.Fixtures.row;
import static dev.schemas.json.Fixtures.sift;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.Report;
import dev.schemas.error.DataException;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where rows start and end, and what becomes of damage. */
class JsonLayoutTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'id':1,'name':'a]}\\''}\n{'id':2}\n",
                "\r\n {'id':1,'name':'a]}\\''} \r\n\r\n\t\r\n{'id':2}",
                "{'id':1,'name':'a]}\\''}\r{'id':2}\r",
                "[{'id':1,'name':'a]}\\''},{'id':2}]",
                "\uFEFF[\n  {\n 'id': 1,\n 'name': 'a]}\\''\n } ,\r\n  {'id': 2, 'more': [{}, '\\\\']}\n]\n",
                "{\n'id':1,'name':'a]}\\''\n}\n{\n'id':2}",
                "[{'id':1,'name':'a]}\\''}][]\n[{'id':2}]"
            })
    void everyLayoutGivesTheSameRowsWhereverBlocksEnd(String text) throws IOException {
        Path file = Files.writeString(folder.resolve("in.json"), json(text));
        for (int bytes = 1; bytes < 100; bytes++) {
            assertThat(read(inBlocksOf(bytes, Json.file(file)), ITEM)).containsExactly(row(1L, "a]}\""), row(2L, null));
        }
        Path misnamed = Files.copy(file, folder.resolve("in.jsonl"));
        assertThat(read(Json.file(misnamed), ITEM)).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " \n", "[]", "[ \n]\n"})
    void nothingIsNoRows(String text) {
        assertThat(read(text, ITEM)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void byteOrderMarkNamesTheEncoding(String charset) throws IOException {
        Path file = Files.write(
                folder.resolve("in.json"), json("\uFEFF{'id':1,'name':'é😀'}").getBytes(charset));
        assertThat(read(Json.file(file), ITEM)).containsExactly(row(1L, "é😀"));
    }

    @Test
    void otherEncodingNeedsTheCharsetOption() throws IOException {
        Path file = Files.write(
                folder.resolve("in.jsonl"),
                json("{'id':1}\n{'id':2,'name':'é'}").getBytes("windows-1252"));
        assertThatThrownBy(() -> read(Json.file(file), ITEM))
                .hasMessageContainingAll("in.jsonl:2:", "UTF-8", "charset");
        assertThat(read(Json.file(file).charset("windows-1252"), ITEM)).contains(row(2L, "é"));
    }

    @Test
    void overlongUtf8IsNotTakenForAnotherCharacter() throws IOException {
        Path file = Files.write(
                folder.resolve("in.json"),
                json("{'id':1,'name':'\u00c0\u00af'}").getBytes(java.nio.charset.StandardCharsets.ISO_8859_1));
        assertThatThrownBy(() -> read(Json.file(file), ITEM)).hasMessageContaining("not valid UTF-8");
    }

    @Test
    void damagedLineCostsOnlyThatLine() throws IOException {
        Path file = Files.writeString(folder.resolve("in.jsonl"), json("""
                {'id':1,'name':
                {'id':2}
                {'id':3} {'id':4}
                {'id':5,}
                [6]

                {'id':7,'name':'open
                {'id':8,'name':'fine'}
                {'id':nine}
                {'id':10,'more':[
                {'id':11}
                ]}
                {'id':12"""));
        Fixtures.Outcome outcome = sift(Json.file(file), ITEM, folder);
        assertThat(outcome.rows()).containsExactly(row(2L, null), row(8L, "fine"), row(11L, null));
        assertThat(outcome.rejected())
                .satisfiesExactly(
                        fault -> assertThat(fault).startsWith("1 ").contains("cut off"),
                        fault -> assertThat(fault).startsWith("3 ").contains("goes on after"),
                        fault -> assertThat(fault).startsWith("4 ").contains("not valid JSON near byte"),
                        fault -> assertThat(fault).startsWith("5 ").contains("is an array"),
                        fault -> assertThat(fault).startsWith("7 ").contains("cut off"),
                        fault -> assertThat(fault).startsWith("9 ").endsWith("Unrecognized token 'nine'"),
                        fault -> assertThat(fault).startsWith("10 ").contains("cut off"),
                        fault -> assertThat(fault).startsWith("12 ").contains("not valid JSON"),
                        fault -> assertThat(fault).startsWith("13 ").contains("cut off"));
    }

    @Test
    void badElementOfAnArrayCostsOnlyThatElement() {
        Fixtures.Outcome outcome =
                sift(Json.text(json("[{'id':1},\nnull,\n'x',\n{'id':\n2,,},\n[],\n{'id':3}]")), ITEM, folder);
        assertThat(outcome.rows()).containsExactly(row(1L, null), row(3L, null));
        assertThat(outcome.rejected())
                .satisfiesExactly(
                        fault -> assertThat(fault).startsWith("2 ").contains("is null"),
                        fault -> assertThat(fault).startsWith("3 ").contains("is a string"),
                        fault -> assertThat(fault).startsWith("4 ").contains("on line 5"),
                        fault -> assertThat(fault).startsWith("6 ").contains("is an array"));
    }

    @Test
    void arrayThatIsCutOffAnywhereFailsEvenWithARejectFile() {
        String whole = json("[{'id':1,'name':'a\\'b'},\n{'id':2}]");
        for (int length = 1; length < whole.length(); length++) {
            Json cut = Json.text(whole.substring(0, length));
            assertThatThrownBy(() -> sift(cut, ITEM, folder))
                    .isInstanceOf(DataException.class)
                    .hasMessageContaining("cut off");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[{'id':1}\n{'id':2}]",
                "[{'id':1},\n]",
                "[{'id':1}]\n,",
                "[\n,{'id':1}]",
                "\nid,name",
                "[\n{'id':'1}\n]"
            })
    void damageBetweenRowsNamesItsLine(String text) {
        assertThatThrownBy(() -> read(text, ITEM))
                .isInstanceOf(DataException.class)
                .hasMessageContaining(":2: this is not valid JSON");
    }

    @Test
    void cutOffGzipFails() throws IOException {
        Path file = folder.resolve("in.jsonl.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
            out.write(json("{'id':1}\n").repeat(100).getBytes(UTF_8));
        }
        assertThat(Flow.read(file.toString(), ITEM).count()).isEqualTo(100);
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) - 12));
        assertThatThrownBy(() -> Flow.read(file.toString(), ITEM).count()).hasMessageContaining("cut off");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void lineNumbersAreExactAcrossBlocksAndThreads(boolean array) {
        String rows = IntStream.rangeClosed(1, 60_000)
                .mapToObj(i -> i % 9973 == 0 ? "{'id':'x'}" : "{'id':" + i + "}")
                .collect(Collectors.joining(array ? ",\r\n" : "\r\n"));
        Fixtures.Outcome outcome = sift(Json.text(json(array ? "[" + rows + "]" : rows)), ITEM, folder);
        assertThat(outcome.rejected())
                .map(fault -> Integer.parseInt(fault.substring(0, fault.indexOf(' '))))
                .containsExactly(9973, 2 * 9973, 3 * 9973, 4 * 9973, 5 * 9973, 6 * 9973);
        assertThat(outcome.rows()).map(row -> (Long) row.get(0)).hasSize(59_994).isSorted();
    }

    @Test
    void rowsThatShareALineAreNamedByNumber() {
        assertThatThrownBy(() -> read("[{'id':1},{'id':2},{'id':'x'}]", ITEM))
                .hasMessageStartingWith("the JSON text, row 3: column \"id\"");
    }

    @Test
    void reportCountsBlankLinesAndListsKeys() {
        RowType type = RowType.of(
                Field.required("id", Scalar.INT64),
                Field.optional("gone", Scalar.TEXT),
                Field.optional("items", new ListType(ITEM, false)));
        Flow<?> flow = Flow.read(Json.text(json("{'id':1,'x':1}\n\n{'id':2,'items':[{'id':3,'y':{}}]}")), type);
        Report report =
                Job.create().write(flow, folder.resolve("out.json").toString()).run();
        assertThat(report.skippedLines()).isEqualTo(1);
        assertThat(report.sources().get(0).ignoredColumns()).containsExactly("x", "items.y");
        assertThat(report.sources().get(0).absentFields()).containsExactly("gone");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{'id':1}\n{'id':2,'name':'%s'}\n", "[{'id':1},\n{'id':2,'name':'%s'}]"})
    void longRowIsRefusedByNameAndReadBelowTheLimit(String pattern) {
        Json source = Json.text(json(pattern.replace("%s", "x".repeat(700_000))));
        for (int limit : new int[] {100, 300_000, 700_017}) {
            assertThatThrownBy(() -> read(source.maxRowBytes(limit), ITEM))
                    .hasMessageContainingAll(":2: ", "maxRowBytes");
        }
        assertThat(read(source.maxRowBytes(700_018), ITEM)).hasSize(2);
    }

    @Test
    void deepRowIsRefusedByName() {
        Json source = Json.text(json("{'id':1,'more':" + "[".repeat(200) + "]".repeat(200) + "}"));
        assertThatThrownBy(() -> read(source, ITEM)).hasMessageContainingAll("200 levels", "maxDepth");
        assertThat(read(source.maxDepth(201), ITEM)).hasSize(1);
        assertThatThrownBy(() -> Flow.read(Json.text("{\"a\":".repeat(100_000)).lines()))
                .hasMessageContaining("maxDepth");
    }
}
