package dev.schemas.error;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A whole bad row, with all that it takes to read it again once it is mended. It holds sensitive values too, so it is
 * for the reject file and never printed.
 *
 * @param text the row as its source spelt it, or else as JSON
 * @param format the extension of the format that reads the text
 * @param layout a JSON object with what that format must know, such as a header and a delimiter
 * @param partition a JSON object with the values that folders' names gave, if any did
 */
public record RawRow(
        String text, String format, String layout, @Nullable String partition) implements Serializable {
    public RawRow(String text, String format, String layout) {
        this(text, format, layout, null);
    }

    @Override
    public String toString() {
        return "a row of " + format;
    }
}
