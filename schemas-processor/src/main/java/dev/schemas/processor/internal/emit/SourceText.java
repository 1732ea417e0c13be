package dev.schemas.processor.internal.emit;

import java.util.HexFormat;

/** Keeps a user's text from being read as anything else. */
final class SourceText {
    private SourceText() {}

    /** Escapes what would be markup, a tag, a Unicode escape or the end of the comment. */
    static String javadoc(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("@", "&#64;")
                .replace("\\", "&#92;")
                .replace("*/", "*&#47;");
    }

    /** Returns the same source in ASCII, so that it means the same whatever encoding the compiler is set to. */
    static String ascii(String source) {
        StringBuilder out = new StringBuilder(source.length());
        for (int i = 0; i < source.length(); i++) {
            char c = source.charAt(i);
            if (c < 0x80) {
                out.append(c);
            } else {
                out.append("\\u").append(HexFormat.of().toHexDigits(c));
            }
        }
        return out.toString();
    }
}
