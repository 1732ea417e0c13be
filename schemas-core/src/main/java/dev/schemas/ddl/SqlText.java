package dev.schemas.ddl;

import dev.schemas.type.Field;
import dev.schemas.type.Trait;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Pieces of SQL that all dialects spell alike. */
final class SqlText {
    private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");
    private static final Pattern BREAKS = Pattern.compile("[\\s\\p{Cc}\\u2028\\u2029]+");

    private SqlText() {}

    static boolean isPlain(String name) {
        return PLAIN_NAME.matcher(name).matches();
    }

    static String enclose(String text, String quote) {
        return quote + text.replace(quote, quote + quote) + quote;
    }

    static String hex(byte[] bytes) {
        return HexFormat.of().formatHex(bytes);
    }

    /** Spells a date or time as SQL does; an instant becomes its clock time in UTC. */
    static String time(Object value) {
        if (value instanceof LocalTime time) {
            return time(time.atDate(LocalDate.EPOCH)).substring("1970-01-01 ".length());
        }
        Object moment = value instanceof LocalDateTime clock ? clock.toInstant(ZoneOffset.UTC) : value;
        return moment.toString().replace('T', ' ').replace("Z", "");
    }

    /** Returns a field's comment on one line, cut to the system's limit, which prose should not fail a build over. */
    static Optional<String> comment(Field field, int longest) {
        return field.trait(Trait.Comment.class)
                .map(comment -> BREAKS.matcher(comment.text()).replaceAll(" ").strip())
                .filter(text -> !text.isEmpty())
                .map(text -> text.length() <= longest ? text : prefix(text, longest - 3) + "...");
    }

    /** Returns at most {@code length} UTF-16 units, and no half of a character. */
    static String prefix(String text, int length) {
        if (text.length() <= length) {
            return text;
        }
        return text.substring(0, Character.isHighSurrogate(text.charAt(length - 1)) ? length - 1 : length);
    }

    static String block(List<String> lines) {
        return "(\n  " + String.join(",\n  ", lines) + "\n)";
    }
}
