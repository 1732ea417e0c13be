package dev.schemas;

import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Makes any text fit to be a cell of a printed table. */
final class CellText {
    private static final Pattern GRAPHEME = Pattern.compile("\\X");
    private static final Pattern MARKDOWN =
            Pattern.compile("[\\\\`*\\[\\]<>|~&$]|(?<![\\p{L}\\p{N}])_|_(?![\\p{L}\\p{N}])");
    private static final int EMOJI_STYLE = 0xFE0F;

    /** The first and last code points of the runs that a terminal gives two columns: East Asian scripts and emoji. */
    private static final int[] WIDE = {
        0x1100, 0x115F, 0x231A, 0x231B, 0x2329, 0x232A, 0x23E9, 0x23EC, 0x23F0, 0x23F0, 0x23F3, 0x23F3, 0x25FD, 0x25FE,
        0x2614, 0x2615, 0x2648, 0x2653, 0x267F, 0x267F, 0x2693, 0x2693, 0x26A1, 0x26A1, 0x26AA, 0x26AB, 0x26BD, 0x26BE,
        0x26C4, 0x26C5, 0x26CE, 0x26CE, 0x26D4, 0x26D4, 0x26EA, 0x26EA, 0x26F2, 0x26F3, 0x26F5, 0x26F5, 0x26FA, 0x26FA,
        0x26FD, 0x26FD, 0x2705, 0x2705, 0x270A, 0x270B, 0x2728, 0x2728, 0x274C, 0x274C, 0x274E, 0x274E, 0x2753, 0x2755,
        0x2757, 0x2757, 0x2795, 0x2797, 0x27B0, 0x27B0, 0x27BF, 0x27BF, 0x2B1B, 0x2B1C, 0x2B50, 0x2B50, 0x2B55, 0x2B55,
        0x2E80, 0x303E, 0x3041, 0x3247, 0x3250, 0x4DBF, 0x4E00, 0xA4C6, 0xA960, 0xA97C, 0xAC00, 0xD7A3, 0xF900, 0xFAD9,
        0xFE10, 0xFE6B, 0xFF01, 0xFF60, 0xFFE0, 0xFFE6, 0x16FE0, 0x1B2FB, 0x1F004, 0x1F004, 0x1F0CF, 0x1F0CF, 0x1F18E,
        0x1F18E, 0x1F191, 0x1F19A, 0x1F1E6, 0x1F320, 0x1F32D, 0x1F335, 0x1F337, 0x1F37C, 0x1F37E, 0x1F393, 0x1F3A0,
        0x1F3CA, 0x1F3CF, 0x1F3D3, 0x1F3E0, 0x1F3F0, 0x1F3F4, 0x1F3F4, 0x1F3F8, 0x1F43E, 0x1F440, 0x1F440, 0x1F442,
        0x1F4FC, 0x1F4FF, 0x1F53D, 0x1F54B, 0x1F54E, 0x1F550, 0x1F567, 0x1F57A, 0x1F57A, 0x1F595, 0x1F596, 0x1F5A4,
        0x1F5A4, 0x1F5FB, 0x1F64F, 0x1F680, 0x1F6C5, 0x1F6CC, 0x1F6CC, 0x1F6D0, 0x1F6D2, 0x1F6D5, 0x1F6DF, 0x1F6EB,
        0x1F6EC, 0x1F6F4, 0x1F6FC, 0x1F7E0, 0x1F7F0, 0x1F90C, 0x1F93A, 0x1F93C, 0x1F945, 0x1F947, 0x1F9FF, 0x1FA70,
        0x1FAF6, 0x20000, 0x3FFFD
    };

    private CellText() {}

    /** Escapes what would break the line or steer a terminal, and cuts what is wider than {@code maxWidth}. */
    static String oneLine(String text, int maxWidth) {
        StringBuilder out = new StringBuilder();
        long width = 0;
        int cut = 0;
        for (Matcher graphemes = GRAPHEME.matcher(text); graphemes.find(); ) {
            String shown =
                    graphemes.group().codePoints().mapToObj(CellText::escaped).collect(Collectors.joining());
            width += width(shown);
            if (width > maxWidth) {
                return out.substring(0, cut) + "...";
            }
            out.append(shown);
            cut = width <= maxWidth - 3 ? out.length() : cut;
        }
        return out.toString();
    }

    private static String escaped(int c) {
        boolean reorders = (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
        if (!reorders && !Character.isISOControl(c)) {
            return Character.toString(c);
        }
        return switch (c) {
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            case '\t' -> "\\t";
            default -> String.format(Locale.ROOT, "\\u%04x", c);
        };
    }

    /** Counts the columns that a terminal gives to text with no control characters. */
    static int width(String text) {
        if (text.chars().allMatch(c -> c < 0x80)) {
            return text.length();
        }
        return GRAPHEME.matcher(text)
                .results()
                .mapToInt(found -> graphemeWidth(found.group()))
                .sum();
    }

    private static int graphemeWidth(String grapheme) {
        int first = grapheme.codePointAt(0);
        int kind = Character.getType(first);
        if (kind == Character.NON_SPACING_MARK || kind == Character.ENCLOSING_MARK || kind == Character.FORMAT) {
            return 0;
        }
        int place = Arrays.binarySearch(WIDE, first);
        return place >= 0 || -place % 2 == 0 || grapheme.indexOf(EMOJI_STYLE) > 0 ? 2 : 1;
    }

    static String markdown(String text) {
        return MARKDOWN.matcher(text).replaceAll("\\\\$0");
    }

    static String html(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;")
                .replace("'", "&#39;");
    }
}
