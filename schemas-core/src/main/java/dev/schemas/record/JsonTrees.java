package dev.schemas.record;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ValueNode;
import dev.schemas.type.Scalar;
import java.math.BigDecimal;

/** Maps {@code JsonNode}. It stands apart so that other records never load Jackson. */
final class JsonTrees {
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS, DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .nodeFactory(new ExactNumbers())
            .build();

    private JsonTrees() {}

    static Mapping mapping() {
        return new ConvertedMapping<>(new TextMapping(Scalar.JSON), JsonTrees::print, JsonTrees::parse, false);
    }

    private static String print(JsonNode tree) {
        if (tree.isMissingNode()) {
            throw new IllegalArgumentException("a MissingNode is no JSON value");
        }
        return tree.toString();
    }

    private static JsonNode parse(String text) {
        try {
            return JSON.readValue(text, JsonNode.class);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(e.getOriginalMessage(), e);
        }
    }

    /** Gives doubles, as Jackson does by default, but keeps a number that a double would change. */
    private static final class ExactNumbers extends JsonNodeFactory {
        @Override
        public ValueNode numberNode(BigDecimal value) {
            double near = value.doubleValue();
            boolean same = Double.isFinite(near) && BigDecimal.valueOf(near).compareTo(value) == 0;
            return same ? numberNode(near) : super.numberNode(value);
        }
    }
}
