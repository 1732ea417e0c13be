package dev.schemas.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonToken;
import dev.schemas.batch.Faults;
import dev.schemas.error.Misfit;
import dev.schemas.text.Slices;
import dev.schemas.text.TextParser;
import dev.schemas.text.TypeInference;
import dev.schemas.type.Field;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.Vector;
import dev.schemas.vector.VectorBuilder;
import dev.schemas.vector.Words;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Gathers the text of values that are not nested, exactly as it is spelt, and converts it a column at a time. */
final class ValueCollector extends Collector {
    private final Type type;
    private final Reading reading;
    private final TextParser parser;
    private final boolean keepsNullAsText;
    /** Where strings follow a pattern, the parser of numbers and booleans, which are never spelt by one. */
    private final @Nullable TextParser bareParser;

    private final BitSet bare = new BitSet();
    private byte[] text = new byte[64];
    private int[] offsets = new int[17];
    private int[] ends = {};

    ValueCollector(Field field, Reading reading) {
        this.type = field.type();
        this.reading = reading;
        this.parser = TextParser.of(field);
        this.keepsNullAsText = type == Scalar.JSON && field.isRequired();
        this.bareParser = field.has(Trait.Format.class) && (type.isNumeric() || type == Scalar.BOOLEAN)
                ? TextParser.of(field.without(Trait.Format.class))
                : null;
    }

    @Override
    void read(TokenStream stream, JsonToken token) throws IOException {
        TextTokens in = (TextTokens) stream;
        if (token == JsonToken.VALUE_NULL && !keepsNullAsText) {
            appendNull();
        } else if (type == Scalar.JSON) {
            copy(in, token);
        } else if (token.isStructStart()) {
            refuse(in, token, ", not a single value" + reading.remedy());
        } else if (reading.isSampled() && !isInferredKind(in, token)) {
            refuse(in, token, ", unlike the values before it" + reading.remedy());
        } else {
            if (bareParser != null) {
                bare.set(size, token != JsonToken.VALUE_STRING);
            }
            in.spellTo(this);
        }
    }

    /** Appends text, such as the key of a map. */
    void append(String value) {
        byte[] bytes = value.getBytes(UTF_8);
        if (value.codePoints().anyMatch(c -> Character.getType(c) == Character.SURROGATE)) {
            note(value, "holds half of a surrogate pair, so it is not valid Unicode");
        }
        append(bytes, 0, bytes.length);
    }

    @Override
    void appendPlaceholder() {
        end(offsets[size]);
    }

    @Override
    Vector convert(boolean @Nullable [] mask, Faults faults) {
        if (type == Scalar.TEXT) {
            return new BytesVector(size, Arrays.copyOf(text, offsets[size]), Arrays.copyOf(offsets, size + 1), mask);
        }
        ends = ends.length < size ? new int[offsets.length] : ends;
        System.arraycopy(offsets, 1, ends, 0, size);
        Slices values = new Slices(text, offsets, ends, size, mask);
        if (bareParser != null) {
            return oneByOne(values, bareParser, faults);
        }
        if (!reading.isSampled()) {
            return parser.parse(values, faults);
        }
        Faults withRemedy =
                (row, column, value, rule, cause) -> faults.report(row, column, value, rule + reading.remedy(), cause);
        Vector parsed = parser.parse(values, withRemedy);
        if (type.isFloating()) {
            TypeInference.checkUnchanged(type, values, withRemedy);
        }
        return parsed;
    }

    private Vector oneByOne(Slices values, TextParser unquoted, Faults faults) {
        VectorBuilder out = VectorBuilder.of(type, size);
        for (int row = 0; row < size; row++) {
            try {
                if (values.isNull(row)) {
                    out.appendNull();
                } else {
                    (bare.get(row) ? unquoted : parser).append(out, text, offsets[row], offsets[row + 1]);
                }
            } catch (Misfit misfit) {
                out.appendNull();
                faults.report(row, misfit);
            }
        }
        return out.build();
    }

    private boolean isInferredKind(TokenStream json, JsonToken token) throws IOException {
        if (type.isNumeric()) {
            return token.isNumeric() || Shape.NUMBER_WORDS.contains(json.getText());
        }
        return type == Scalar.BOOLEAN ? token.isBoolean() : token == JsonToken.VALUE_STRING;
    }

    private void copy(TextTokens in, JsonToken token) throws IOException {
        if (token.isStructStart() || token == JsonToken.VALUE_STRING) {
            int start = in.tokenStart();
            append(in.data(), start, in.finishValue());
        } else {
            in.spellTo(this);
        }
    }

    void append(char[] chars, int from, int length) {
        int at = reserve(length);
        byte[] out = text;
        int bits = 0;
        for (int i = 0; i < length; i++) {
            char c = chars[from + i];
            bits |= c;
            out[at + i] = (byte) c;
        }
        if (bits < 0x80) {
            end(at + length);
        } else if (bits < Character.MIN_SURROGATE) {
            byte[] bytes = new String(chars, from, length).getBytes(UTF_8);
            append(bytes, 0, bytes.length);
        } else {
            append(new String(chars, from, length));
        }
    }

    /** Appends valid UTF-8. */
    void append(byte[] bytes, int from, int to) {
        int at = reserve(to - from);
        Words.copy(bytes, from, text, at, to - from);
        end(at + to - from);
    }

    private int reserve(int length) {
        int at = offsets[size];
        if (length > text.length - at - 16) {
            text = Arrays.copyOf(text, VectorBuilder.grown(text.length, (long) at + length + 16));
        }
        return at;
    }

    private void end(int at) {
        if (size + 1 == offsets.length) {
            offsets = Arrays.copyOf(offsets, 2 * offsets.length);
        }
        offsets[++size] = at;
    }
}
