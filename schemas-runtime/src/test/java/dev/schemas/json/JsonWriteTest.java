package dev.schemas.json;

import static dev.schemas.json.Fixtures.ITEM;
import static dev.schemas.json.Fixtures.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.error.DataException;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JsonWriteTest {
    private static final Flow<Row> TWO = Flow.of(ITEM, List.of(Row.of(ITEM, 1L, "a"), Row.of(ITEM, 2L, null)));

    @TempDir
    Path folder;

    private String written(Flow<?> flow, String name, UnaryOperator<Json> options) throws IOException {
        flow.write(options.apply(Json.file(folder.resolve(name))));
        return Files.readString(folder.resolve(name)).replace('"', '\'');
    }

    @Test
    void extensionOrOptionChoosesTheLayout() throws IOException {
        assertThat(written(TWO, "a.json", json -> json))
                .isEqualTo("[\n{'id':1,'name':'a'},\n{'id':2,'name':null}\n]\n");
        assertThat(written(TWO, "a.ndjson", Json::omitNulls)).isEqualTo("{'id':1,'name':'a'}\n{'id':2}\n");
        assertThat(written(TWO.limit(1), "a.json", Json::document)).isEqualTo("{'id':1,'name':'a'}\n");
        assertThat(written(TWO.limit(0), "a.json", json -> json)).isEqualTo("[]\n");
        assertThat(written(TWO.limit(0), "a.json", Json::lines)).isEmpty();
    }

    @Test
    void documentOfAnotherNumberOfRowsLeavesNoFile() {
        assertThatThrownBy(() -> written(TWO, "a.json", Json::document)).hasMessageContaining("exactly one row");
        assertThatThrownBy(() -> written(TWO.limit(0), "a.json", Json::document))
                .hasMessageContaining("exactly one row");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void nullThatWouldBecomeADefaultIsNeverOmitted() throws IOException {
        RowType type = RowType.of(
                Field.optional("a", Scalar.INT32),
                Field.optional("b", Scalar.INT32).with(new Trait.Default("1")));
        assertThat(written(Flow.of(type, List.of(Row.of(type, null, null))), "a.jsonl", Json::omitNulls))
                .isEqualTo("{'b':null}\n");
    }

    @Test
    void embeddedJsonStaysOnItsLineAndInItsPlace() throws IOException {
        RowType type = RowType.of(Field.required("a", Scalar.JSON));
        assertThat(written(Flow.of(type, List.of(Row.of(type, "[1,\r\n2]"))), "a.jsonl", json -> json))
                .isEqualTo("{'a':[1,  2]}\n");
        assertThatThrownBy(() ->
                        written(Flow.of(type, List.of(Row.of(type, json("1,'admin':true")))), "b.jsonl", json -> json))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("JSON");
    }

    @Test
    void jacksonReadsRandomTextAndDoublesAsTheyWereGiven() throws IOException {
        RowType type = RowType.of(Field.required("t\"\n", Scalar.TEXT), Field.required("d", Scalar.FLOAT64));
        Random random = new Random(7);
        int[] alphabet = "ab \"\\/\n\r\t\0\u001f\u007fé€\u2028😀".codePoints().toArray();
        List<Row> rows = new ArrayList<>();
        for (int i = 0; i < 10_000; i++) {
            int[] text = random.ints(random.nextInt(24), 0, i % 2 == 0 ? 3 : alphabet.length)
                    .map(at -> alphabet[at])
                    .toArray();
            double number = i == 5 ? Double.NEGATIVE_INFINITY : Double.longBitsToDouble(random.nextLong());
            rows.add(Row.of(type, new String(text, 0, text.length), number));
        }
        Path file = folder.resolve("a.json");
        Flow.of(type, rows).write(file.toString());
        JsonNode read = new ObjectMapper().readTree(file.toFile());
        assertThat(read.valueStream()
                        .map(node -> Row.of(
                                type,
                                node.get("t\"\n").textValue(),
                                node.get("d").asDouble())))
                .isEqualTo(rows);
        assertThat(Flow.read(file.toString(), type).toList()).isEqualTo(rows);
    }
}
