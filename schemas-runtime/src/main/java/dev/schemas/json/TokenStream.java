package dev.schemas.json;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.SerializableString;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The tokens of an object, in JSON or another {@link Encoding}. The methods do what those of Jackson's parser do. An
 * encoding gives each value that is not null, an object or an array as {@link JsonToken#VALUE_EMBEDDED_OBJECT}.
 */
public interface TokenStream extends Closeable {
    JsonToken nextToken() throws IOException;

    /** Moves on, and returns the key there, or null at the end of an object. */
    @Nullable
    String nextFieldName() throws IOException;

    /** Moves on, and tells whether this key is there. */
    boolean nextFieldName(SerializableString key) throws IOException;

    JsonToken currentToken();

    /** Returns the key that is the current token. */
    String currentName() throws IOException;

    /** Spells the single value that is the current token. */
    String getText() throws IOException;

    /** Moves to the end of an object or array that has just started. */
    void skipChildren() throws IOException;

    /** Opens a second stream before the object that has just started. */
    TokenStream again() throws IOException;
}
