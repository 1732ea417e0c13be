package dev.schemas.text;

import java.util.HexFormat;
import java.util.function.IntPredicate;

/** The spelling {@code _x000B_}, in which workbooks and XML exports hold the characters that XML does not allow. */
public final class XmlEscapes {
    private static final int LENGTH = "_x0000_".length();

    private XmlEscapes() {}

    /** Tells whether XML 1.0 has no way to hold a UTF-16 unit. */
    public static boolean isForbidden(int unit) {
        return unit < ' ' ? unit != '\t' && unit != '\n' && unit != '\r' : unit >= 0xFFFE;
    }

    /** Escapes each unit whose index passes a test, and each underscore that would otherwise be taken for an escape. */
    public static String escape(String text, IntPredicate atIndex) {
        StringBuilder out = null;
        for (int i = 0; i < text.length(); i++) {
            char unit = text.charAt(i);
            // The underscore that ends a look-alike may be the one that starts the escape after it.
            if (atIndex.test(i) || (unit == '_' && startsEscape(text, i))) {
                out = out != null ? out : new StringBuilder().append(text, 0, i);
                out.append("_x")
                        .append(HexFormat.of().withUpperCase().toHexDigits(unit))
                        .append('_');
            } else if (out != null) {
                out.append(unit);
            }
        }
        return out == null ? text : out.toString();
    }

    /** Undoes {@link #escape}. */
    public static String unescape(String text) {
        StringBuilder out = new StringBuilder(text.length());
        int at = 0;
        while (at < text.length()) {
            boolean escaped = startsEscape(text, at) && text.charAt(at + LENGTH - 1) == '_';
            out.append(escaped ? (char) HexFormat.fromHexDigits(text, at + 2, at + 6) : text.charAt(at));
            at += escaped ? LENGTH : 1;
        }
        return out.toString();
    }

    private static boolean startsEscape(String text, int at) {
        return text.startsWith("_x", at)
                && at + LENGTH <= text.length()
                && text.substring(at + 2, at + 6).chars().allMatch(HexFormat::isHexDigit);
    }
}
