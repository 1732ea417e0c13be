package dev.schemas.mongodb;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.schemas.error.Misfit;
import java.io.IOException;
import java.math.BigDecimal;
import org.bson.BsonType;

/** Stores JSON as the documents and values that it spells. A key such as {@code $date} is a key like any other. */
final class JsonToBson {
    private static final JsonFactory FACTORY = new JsonFactory();

    private JsonToBson() {}

    /**
     * Writes one element.
     *
     * @throws Misfit if the text is no JSON, or BSON cannot hold a part of it
     */
    static void write(BsonOutput out, byte[] key, String json) {
        try (JsonParser in = FACTORY.createParser(json)) {
            if (in.nextToken() != null) {
                value(out, key, in);
                if (in.nextToken() == null) {
                    return;
                }
            }
        } catch (IOException | NumberFormatException invalid) {
            throw new Misfit(json, "is not valid JSON, or too deep or large for BSON");
        }
        throw new Misfit(json, "is not one JSON value");
    }

    private static void value(BsonOutput out, byte[] key, JsonParser in) throws IOException {
        switch (in.currentToken()) {
            case START_OBJECT -> {
                int start = out.start(BsonType.DOCUMENT, key);
                for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
                    in.nextToken();
                    value(out, BsonOutput.key(whole(name)), in);
                }
                out.endDocument(start);
            }
            case START_ARRAY -> {
                int start = out.start(BsonType.ARRAY, key);
                for (int i = 0; in.nextToken() != JsonToken.END_ARRAY; i++) {
                    value(out, BsonOutput.key(Integer.toString(i)), in);
                }
                out.endDocument(start);
            }
            case VALUE_STRING -> out.string(key, whole(in.getText()).getBytes(UTF_8));
            case VALUE_TRUE, VALUE_FALSE ->
                out.element(BsonType.BOOLEAN, key, 1).put((byte) (in.getBooleanValue() ? 1 : 0));
            case VALUE_NULL -> out.element(BsonType.NULL, key, 0);
            default -> number(out, key, in);
        }
    }

    private static String whole(String text) {
        if (!UTF_8.newEncoder().canEncode(text)) {
            throw new Misfit(text, "holds half of a surrogate pair, so it is not valid Unicode");
        }
        return text;
    }

    private static void number(BsonOutput out, byte[] key, JsonParser in) throws IOException {
        boolean integer = in.currentToken() == JsonToken.VALUE_NUMBER_INT;
        if (integer && in.getNumberType() == JsonParser.NumberType.INT) {
            out.element(BsonType.INT32, key, 4).putInt(in.getIntValue());
        } else if (integer && in.getNumberType() == JsonParser.NumberType.LONG) {
            out.element(BsonType.INT64, key, 8).putLong(in.getLongValue());
        } else {
            BigDecimal exact = new BigDecimal(in.getText());
            double nearest = Double.parseDouble(in.getText());
            if (!integer
                    && Double.isFinite(nearest)
                    && BigDecimal.valueOf(nearest).compareTo(exact) == 0) {
                out.element(BsonType.DOUBLE, key, 8).putDouble(nearest);
            } else {
                out.decimal(key, exact);
            }
        }
    }
}
