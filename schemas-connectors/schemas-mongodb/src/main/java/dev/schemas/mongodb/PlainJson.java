package dev.schemas.mongodb;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonToken;
import dev.schemas.error.Misfit;
import dev.schemas.text.Utf8;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.Names;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.stream.Stream;
import org.bson.BsonType;

/** Spells BSON as JSON with no type tags: dates are ISO text, ObjectIds hexadecimal, and binary values Base64. */
final class PlainJson {
    private static final JsonFactory FACTORY = new JsonFactory();

    private final BsonTokens in;
    private final JsonGenerator out;
    private final boolean strict;

    private PlainJson(BsonTokens in, JsonGenerator out, boolean strict) {
        this.in = in;
        this.out = out;
        this.strict = strict;
    }

    /** Spells a whole document so that the JSON reader takes each value as the type that is declared for it. */
    static String of(BsonTokens document, RowType declared) {
        document.nextToken();
        return spell(document, declared, false);
    }

    /**
     * Spells the current value, and reads to its end.
     *
     * @throws Misfit if it holds text that is not UTF-8
     */
    static String value(BsonTokens in) {
        return spell(in, Scalar.JSON, true);
    }

    private static String spell(BsonTokens in, Type declared, boolean strict) {
        StringWriter text = new StringWriter();
        boolean valid;
        try (JsonGenerator out = FACTORY.createGenerator(text)) {
            valid = new PlainJson(in, out, strict).write(declared);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (!valid) {
            throw new Misfit(text, Utf8.RULE);
        }
        return text.toString();
    }

    private boolean write(Type declared) throws IOException {
        boolean valid = true;
        if (in.currentToken() == JsonToken.START_OBJECT) {
            out.writeStartObject();
            for (String key = in.nextFieldName(); key != null; key = in.nextFieldName()) {
                out.writeFieldName(key);
                in.nextToken();
                valid &= write(member(declared, key));
            }
            out.writeEndObject();
        } else if (in.currentToken() == JsonToken.START_ARRAY) {
            out.writeStartArray();
            while (in.nextToken() != JsonToken.END_ARRAY) {
                valid &= write(declared instanceof ListType list ? list.element() : Scalar.JSON);
            }
            out.writeEndArray();
        } else {
            valid = !strict || in.type() != BsonType.STRING || Utf8.isValid(in.data(), in.bytesStart(), in.bytesEnd());
            single(declared);
        }
        return valid;
    }

    private static Type member(Type declared, String key) {
        if (declared instanceof RowType row) {
            return row.fields().stream()
                    .flatMap(field -> row.isUnion() ? ((RowType) field.type()).fields().stream() : Stream.of(field))
                    .filter(field -> Names.matchKey(field.column()).equals(Names.matchKey(key)))
                    .map(Field::type)
                    .findFirst()
                    .orElse(Scalar.JSON);
        }
        return declared instanceof MapType map ? map.value() : Scalar.JSON;
    }

    private void single(Type declared) throws IOException {
        Type kind = in.kind();
        if (in.currentToken() == JsonToken.VALUE_NULL) {
            out.writeNull();
        } else if (kind == Scalar.INT64 && declared == Scalar.DURATION) {
            out.writeString(Duration.ofNanos(in.longValue()).toString());
        } else if (in.type() == BsonType.DATE_TIME) {
            out.writeString(date(declared));
        } else if (kind == Scalar.BOOLEAN || kind == Scalar.JSON || (kind.isNumeric() && isFinite())) {
            out.writeRawValue(in.getText());
        } else {
            out.writeString(in.getText());
        }
    }

    private boolean isFinite() {
        return in.type() == BsonType.DOUBLE
                ? Double.isFinite(in.doubleValue())
                : in.type() != BsonType.DECIMAL128 || in.decimalValue() != null;
    }

    private String date(Type declared) {
        String text = in.getText();
        if (declared == Scalar.DATE && in.longValue() % BsonValueReader.MILLIS_PER_DAY == 0) {
            return text.substring(0, text.indexOf('T'));
        }
        return declared instanceof TimeType time && time.kind() == TimeType.Kind.DATE_TIME
                ? text.substring(0, text.length() - 1)
                : text;
    }
}
