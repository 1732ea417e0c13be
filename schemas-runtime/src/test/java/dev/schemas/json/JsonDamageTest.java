package dev.schemas.json;

import static dev.schemas.json.Fixtures.ITEM;
import static dev.schemas.json.Fixtures.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.schemas.error.DataException;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rows with random damage, among sound ones. */
class JsonDamageTest {
    private static final ObjectMapper STRICT =
            new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    private static final RowType TYPE = RowType.of(
            Field.required("n", Scalar.INT32),
            Field.optional("l", new ListType(ITEM, true)),
            Field.optional("m", new MapType(Scalar.TEXT, Scalar.JSON, true)),
            Field.optional("u", RowType.of(Field.optional("c", ITEM).with(new Trait.Case()))),
            Field.optional("d", Scalar.INT32).with(new Trait.Default("5")));
    private static final String REST =
            json(",'l':[{'id':1,'name':'a\\'é'},null],'m':{'k':[1,{}],'j':'x'},'u':{'id':2,'type':'c'},'d':7}");

    @Test
    void eachLineIsReadAsItWouldBeAloneOrRejected(@TempDir Path folder) {
        Random random = new Random(11);
        List<String> lines = new ArrayList<>();
        List<List<Object>> alone = new ArrayList<>();
        for (int n = 0; n < 1500; n++) {
            String line = "{\"n\":" + n + (n > 0 && random.nextInt(4) > 0 ? damaged(random) : REST);
            lines.add(line);
            try {
                alone.addAll(Fixtures.read(Json.text(line).lines(), TYPE));
                assertThat(isValid(line)).as(line).isTrue();
            } catch (DataException rejected) {
                assertThat(rejected).hasMessageStartingWith("the JSON text:1: ").hasMessageNotContaining("`");
            }
        }
        Fixtures.Outcome together = Fixtures.sift(Json.text(String.join("\n", lines)), TYPE, folder);
        assertThat(together.rows()).isEqualTo(alone).hasSizeBetween(400, 1000);
        assertThat(together.rejected()).hasSize(lines.size() - alone.size());
    }

    private static String damaged(Random random) {
        int at = random.nextInt(REST.length());
        String marks = "{}[]\",:\\ 1x/\t";
        return switch (random.nextInt(3)) {
            case 0 -> REST.substring(0, at);
            case 1 -> REST.substring(0, at) + REST.substring(at + 1);
            default -> REST.substring(0, at) + marks.charAt(random.nextInt(marks.length())) + REST.substring(at);
        };
    }

    private static boolean isValid(String line) {
        try {
            return STRICT.readTree(line).isObject();
        } catch (JsonProcessingException invalid) {
            return false;
        }
    }
}
