package dev.schemas.code;

import java.util.HexFormat;
import java.util.Locale;

/** Keeps a user's text, in Java source, from being read as anything else. */
public final class SourceText {
    private SourceText() {}

    /** Escapes what would be markup, a tag, a Unicode escape or the end of the comment. */
    public static String javadoc(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("@", "&#64;")
                .replace("\\", "&#92;")
                .replace("*/", "*&#47;");
    }

    /** Returns a string literal, in ASCII and on one line, whose value is the text. */
    public static String literal(String text) {
        StringBuilder out = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '"', '\\' -> out.append('\\').append(c);
                case '\n' -> out.append("\\n");
                case '\r' -> out.append("\\r");
                case '\t' -> out.append("\\t");
                default -> out.append(Character.isISOControl(c) ? String.format(Locale.ROOT, "\\%03o", (int) c) : c);
            }
        }
        return ascii(out.append('"').toString());
    }

    /** Returns the same source in ASCII, so that it means the same whatever encoding the compiler is set to. */
    public static String ascii(String source) {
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
