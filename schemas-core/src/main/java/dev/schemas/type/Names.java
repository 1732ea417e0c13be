package dev.schemas.type;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** How Java names become column names, and when two names count as the same. */
public final class Names {
    private static final Pattern WORD_BREAK =
            Pattern.compile("(?<=[\\p{Ll}\\p{Nd}])(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})");

    private Names() {}

    /** Turns {@code placedAt} into {@code placed_at}, and {@code HTTPStatus} into {@code http_status}. */
    public static String snakeCase(String name) {
        return WORD_BREAK.matcher(name).replaceAll("_").toLowerCase(Locale.ROOT);
    }

    /** Reduces a name to what counts when columns are matched: case, spaces, {@code _ - .} do not. */
    public static String matchKey(String name) {
        StringBuilder key = new StringBuilder(name.length());
        name.codePoints()
                .filter(c ->
                        c != '_' && c != '-' && c != '.' && !Character.isWhitespace(c) && !Character.isSpaceChar(c))
                .forEach(c -> key.appendCodePoint(Character.toLowerCase(Character.toUpperCase(c))));
        return Normalizer.normalize(key, Normalizer.Form.NFC);
    }

    /** Returns the last part of a qualified name. */
    public static String simple(String qualifiedName) {
        return qualifiedName.substring(qualifiedName.lastIndexOf('.') + 1);
    }
}
