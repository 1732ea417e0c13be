package dev.schemas.ddl;

import java.util.regex.Pattern;

/**
 * Recognizes the patterns for which every database's engine accepts at least what Java's does. Only those become CHECK
 * constraints, since a stricter CHECK would refuse valid rows.
 */
final class PortableRegex {
    private static final String CLASS_MEMBERS = "(?:[a-z]-[a-z]|[A-Z]-[A-Z]|[0-9]-[0-9]|[\\w .@+%/,#]|\\\\[.+-])++-?";
    private static final String ATOM =
            "[\\w @:/,;=#%&!<>'\"~.)-]|\\\\[dw.+*?()|$^\\[\\]{}-]|\\[\\^?" + CLASS_MEMBERS + "]";
    private static final String QUANTIFIER = "[*+?]|\\{\\d{1,2}(?:,\\d{0,2})?}";
    private static final Pattern PORTABLE =
            Pattern.compile("\\^?(?:(?:" + ATOM + ")(?:" + QUANTIFIER + ")?+|\\((?:\\?:)?|\\|)*+\\$?");

    private PortableRegex() {}

    static boolean isPortable(String regex) {
        return PORTABLE.matcher(regex).matches();
    }

    /** Anchors a pattern, for an engine that would find it anywhere in the text. */
    static String anchored(String regex) {
        return "^(?:" + regex + ")$";
    }
}
