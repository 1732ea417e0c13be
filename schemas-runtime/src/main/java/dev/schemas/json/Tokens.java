package dev.schemas.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.Closeable;
import java.io.IOException;

/** Jackson's parser over a part of an array, with the way back to the bytes of its tokens. */
record Tokens(JsonFactory factory, JsonParser parser, byte[] data, int from, int to) implements Closeable {
    static Tokens of(JsonFactory factory, byte[] data, int from, int to) throws IOException {
        return new Tokens(factory, factory.createParser(data, from, to - from), data, from, to);
    }

    /** Returns where the current token starts. */
    int tokenStart() {
        return from + (int) parser.currentTokenLocation().getByteOffset();
    }

    /** Returns where the last token that was read whole ends. */
    int position() {
        return from + (int) parser.currentLocation().getByteOffset();
    }

    /** Opens a second parser before the current token. */
    Tokens again() throws IOException {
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
            default -> "a number";
        };
    }

    @Override
    public void close() throws IOException {
        parser.close();
    }
}
