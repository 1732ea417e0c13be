package dev.schemas.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.SerializableString;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Jackson's parser over a part of an array, with the way back to the bytes of its tokens. */
record Tokens(JsonFactory factory, JsonParser parser, byte[] data, int from, int to) implements TextTokens {
    static Tokens of(JsonFactory factory, byte[] data, int from, int to) throws IOException {
        return new Tokens(factory, factory.createParser(data, from, to - from), data, from, to);
    }

    @Override
    public int finishValue() throws IOException {
        parser.skipChildren().finishToken();
        return position();
    }

    @Override
    public void spellTo(ValueCollector out) throws IOException {
        out.append(parser.getTextCharacters(), parser.getTextOffset(), parser.getTextLength());
    }

    @Override
    public int tokenStart() {
        return from + (int) parser.currentTokenLocation().getByteOffset();
    }

    /** Returns where the last token that was read whole ends. */
    int position() {
        return from + (int) parser.currentLocation().getByteOffset();
    }

    @Override
    public Tokens again() throws IOException {
        return of(factory, data, tokenStart(), to);
    }

    /** Names the kind of value that a token starts, for a message. */
    static String kindOf(JsonToken token) {
        return switch (token) {
            case START_OBJECT -> "an object";
            case START_ARRAY -> "an array";
            case VALUE_STRING -> "a string";
            case VALUE_TRUE, VALUE_FALSE -> "a boolean";
            case VALUE_NULL -> "null";
            case VALUE_EMBEDDED_OBJECT -> "a single value";
            default -> "a number";
        };
    }

    @Override
    public JsonToken nextToken() throws IOException {
        return parser.nextToken();
    }

    @Override
    public @Nullable String nextFieldName() throws IOException {
        return parser.nextFieldName();
    }

    @Override
    public boolean nextFieldName(SerializableString key) throws IOException {
        return parser.nextFieldName(key);
    }

    @Override
    public JsonToken currentToken() {
        return parser.currentToken();
    }

    @Override
    public String currentName() throws IOException {
        return parser.currentName();
    }

    @Override
    public String getText() throws IOException {
        return parser.getText();
    }

    @Override
    public void skipChildren() throws IOException {
        parser.skipChildren();
    }

    @Override
    public void close() throws IOException {
        parser.close();
    }
}
