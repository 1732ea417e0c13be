package dev.schemas.json;

import static dev.schemas.json.Fixtures.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.schemas.Flow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonInferenceTest {
    private static final ObjectMapper MAPPER =
            new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1; 2                                       | long
            1; 2.5; 1e3                                | double
            1; null                                    | long?
            9007199254740993; 0.5                      | decimal(17, 1)
            12345678901234567890                       | decimal(20, 0)
            0.12345678901234567891                     | decimal(21, 20)
            1e999                                      | JSON
            1.5; 'NaN'                                 | double
            'NaN'; '2024-01-31'                        | String
            '1'; '2'                                   | String
            'true'                                     | String
            true; false                                | boolean
            1; '1'                                     | JSON
            [1]; {'b':1}                               | JSON
            '2024-01-31'                               | LocalDate
            '31/01/2024'                               | String
            '2024-01-31T10:00:00Z'                     | Instant
            null                                       | String?
            []; [[1],[2.5,null]]                       | List<List<double?>>
            {'b':1}; {'b':2,'c':[{'d':true}]}          | {b: long, c: List<{d: boolean}>?}
            {}                                         | Map<String, String>
            {'2023':{'1':1}}; {'2024':{'2':2.5}}       | Map<String, Map<String, double>>
            {'2023':1,'total':2}                       | {2023: long, total: long}
            {'B':1,'b':2}                              | {B: long, b: long}
            """)
    void typeKeepsEveryValue(String values, String type) throws IOException {
        String text = Arrays.stream(values.split("; "))
                .map(value -> json("{'a':" + value + "}\n"))
                .collect(Collectors.joining());
        Json whole = Json.text(text).inferFromAllRows();
        assertThat(whole.discover()).hasToString("{a: " + type + "}");
        assertRewritesEqual(whole, trees(text));
        assertRewritesEqual(Json.text(text), trees(text));
    }

    @Test
    void objectsWithEverNewKeysAreMaps() throws IOException {
        for (int rows : new int[] {150, 3000}) {
            String text = IntStream.range(0, rows)
                    .mapToObj(i -> json("{'a':{'k" + i + "':{'n':" + (i == 0 ? "0.5" : i) + "}}}\n"))
                    .collect(Collectors.joining());
            assertThat(Json.text(text).inferFromAllRows().discover()).hasToString("{a: Map<String, {n: double}>}");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'n':1.5}",
                "{'n':'1'}",
                "{'s':1}",
                "{'s':[]}",
                "{'d':0.12345678901234567891}",
                "{'new':1}",
                "{'N':1}",
                "{'o':{'new':1}}"
            })
    void contradictionAfterTheSampleSaysHowToScanEverything(String late) throws IOException {
        Json source = Json.text(json("{'n':1,'s':'x','d':0.5,'o':{'p':1}}\n".repeat(20_000) + late));
        assertThat(source.discover()).hasToString("{n: long?, s: String?, d: double?, o: {p: long?}?}");
        assertThatThrownBy(() -> Flow.read(source).count()).hasMessageContainingAll(":20001: ", "inferFromAllRows()");
        assertThat(Flow.read(source.inferFromAllRows()).count()).isEqualTo(20_001);
    }

    @Test
    void allFilesOfAFolderCount() throws IOException {
        Files.writeString(folder.resolve("a.jsonl"), json("{'a':1}"));
        Files.writeString(folder.resolve("b.json"), json("[{'a':1.5,'b':true}]"));
        assertThat(Json.file(folder).inferFromAllRows().discover()).hasToString("{a: double, b: boolean?}");
    }

    @Test
    void keyThatAFolderAlsoGivesIsNoContradiction() throws IOException {
        Path partition = Files.createDirectory(folder.resolve("country=DE"));
        Files.writeString(partition.resolve("a.jsonl"), json("{'a':1,'country':'DE'}"));
        assertThat(Flow.read(folder).toList()).map(row -> row.toJson()).containsExactly(json("{'a':1,'country':'DE'}"));
    }

    @Test
    void damagedRowTellsNothing() throws IOException {
        assertThat(Json.text(json("{'a':1}\n{'a':'x','b':\n"))
                        .inferFromAllRows()
                        .discover())
                .hasToString("{a: long}");
        assertThatThrownBy(() -> Json.text("[1,2]").discover()).hasMessageContaining(":1: the row is a number");
        assertThatThrownBy(() -> Json.text("[{}]").discover()).hasMessageContaining("no keys");
    }

    @Test
    void tooManyKeysAreRefusedByName() {
        String text = IntStream.range(0, 50_001)
                .mapToObj(i -> json("'k" + i + "':1"))
                .collect(Collectors.joining(",", "{", "}"));
        assertThatThrownBy(() -> Json.text(text).discover()).hasMessageContaining("maxColumns");
        assertThat(Flow.read(Json.text(text).maxColumns(50_001)).count()).isEqualTo(1);
    }

    @Test
    void realFilesReadWholeAndUnchanged() throws IOException {
        Path corpus = Path.of(System.getProperty("corpus", "absent"), "real");
        assumeTrue(Files.isDirectory(corpus) || System.getenv("CI") != null, "the corpus is not there");
        List<Path> files;
        try (Stream<Path> all = Files.walk(corpus)) {
            files = all.filter(path -> path.toString().matches(".*\\.(json|jsonl|ndjson)"))
                    .toList();
        }
        assertThat(files).isNotEmpty();
        for (Path file : files) {
            List<JsonNode> expected = trees(Files.readString(file));
            assertRewritesEqual(Json.file(file), expected);
            assertRewritesEqual(Json.file(file).inferFromAllRows(), expected);
        }
    }

    private void assertRewritesEqual(Json source, List<JsonNode> expected) throws IOException {
        Path copy = folder.resolve("copy.jsonl");
        Flow.read(source).write(copy.toString());
        assertThat(trees(Files.readString(copy)))
                .map(JsonInferenceTest::meaning)
                .isEqualTo(expected.stream().map(JsonInferenceTest::meaning).toList());
    }

    private static List<JsonNode> trees(String text) throws IOException {
        return MAPPER.readerFor(JsonNode.class).<JsonNode>readValues(text).readAll();
    }

    /** Equates 2 with 2.0, and a null with an absent key. */
    private static Object meaning(JsonNode node) {
        if (node.isObject()) {
            return node.properties().stream()
                    .filter(entry -> !entry.getValue().isNull())
                    .collect(Collectors.toMap(Map.Entry::getKey, entry -> meaning(entry.getValue())));
        }
        if (node.isArray()) {
            return node.valueStream().map(JsonInferenceTest::meaning).toList();
        }
        return node.isNumber() ? node.decimalValue().stripTrailingZeros() : node;
    }
}
