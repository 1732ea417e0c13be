package dev.schemas.text;

import dev.schemas.error.Misfit;
import dev.schemas.type.Field;
import dev.schemas.type.Trait;
import java.math.BigDecimal;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reduces the ways in which people spell a number to the plain one: {@code -1234.5e3}. */
final class NumberText {
    /** Arithmetic on digits takes quadratic time, and the longest exact double has about 1,100. */
    static final int LONGEST = 2000;

    private static final Pattern DECORATED = Pattern.compile("(?=.*\\d)(?:.*[\\p{Sc}%)].*|.*-)");
    private static final String OTHER_GROUP_MARKS = " \u00A0\u202F\u2009'\u2019";

    private final Supplier<Spelling> spelling;
    private final @Nullable NumberPattern pattern;
    private final Spelling known;
    private final boolean secret;

    /** Takes the spelling from the field's pattern, else from {@code known}, else from {@code later}. */
    NumberText(Field field, @Nullable Spelling known, Supplier<Spelling> later) {
        this.pattern = field.trait(Trait.Format.class)
                .map(format -> NumberPattern.of(field, format.pattern()))
                .orElse(null);
        this.secret = field.has(Trait.Sensitive.class);
        this.known = pattern != null ? pattern.spelling() : known != null ? known : Spelling.UNKNOWN;
        this.spelling = pattern != null || known != null ? () -> this.known : later;
    }

    /** Tells whether bare digits mean themselves, which they do not in a column of percentages. */
    boolean allowsQuickPass() {
        return pattern == null || !pattern.isScaled();
    }

    /** Returns the decimal mark, where it is known. */
    byte mark() {
        return switch (known) {
            case PLAIN, DECIMAL_POINT -> '.';
            case DECIMAL_COMMA -> ',';
            default -> Digits.NO_MARK;
        };
    }

    /** Returns the plain spelling, or throws a misfit that says the text is not {@code expected}. */
    String plain(String text, String expected) {
        if (text.length() > LONGEST) {
            throw new Misfit(text, "is too long to be " + expected);
        }
        return pattern == null ? read(text, expected) : pattern.scale(read(pattern.strip(text), expected));
    }

    BigDecimal exact(String text, String expected) {
        try {
            return new BigDecimal(plain(text, expected));
        } catch (NumberFormatException | ArithmeticException e) {
            throw new Misfit(text, "has an exponent that is out of range");
        }
    }

    private String read(String text, String expected) {
        String withPoint = reading(text, '.', known != Spelling.PLAIN);
        String withComma = known == Spelling.PLAIN ? withPoint : reading(text, ',', true);
        if (withPoint == null && withComma == null) {
            String remedy = DECORATED.matcher(text).matches()
                    ? "; name a currency, percent or accounting spelling with @Format"
                    : "";
            throw new Misfit(text, pattern == null ? "is not " + expected + remedy : pattern.mismatch());
        }
        if (withPoint != null && withPoint.equals(withComma)) {
            return withPoint;
        }
        Spelling chosen = spelling.get();
        if (chosen == Spelling.UNKNOWN && withPoint != null && withComma != null) {
            throw new Misfit(
                    text,
                    (secret
                                    ? "could have a decimal point or a decimal comma"
                                    : "could be " + withPoint + " or " + withComma)
                            + ", and no value in the column tells which; say"
                            + " @Format(\"#,##0.###\") or decimalPoint() for the first, @Format(\"#.##0,###\") or"
                            + " decimalComma() for the second");
        }
        boolean comma = chosen == Spelling.DECIMAL_COMMA || (chosen == Spelling.UNKNOWN && withPoint == null);
        String plain = comma ? withComma : withPoint;
        if (plain == null) {
            throw new Misfit(
                    text,
                    pattern != null
                            ? pattern.mismatch()
                            : "is not " + expected + " with a decimal " + (comma ? "comma" : "point")
                                    + ", which is how this column is spelt");
        }
        return plain;
    }

    /** Returns the plain spelling of the text if {@code mark} is its decimal mark, or null if it is then no number. */
    static @Nullable String reading(String text, char mark, boolean grouped) {
        StringBuilder plain = new StringBuilder(text.length());
        int at = 0;
        if (text.startsWith("-") || text.startsWith("\u2212")) {
            plain.append('-');
            at++;
        } else if (text.startsWith("+")) {
            at++;
        }
        int signs = plain.length();
        int end = copyDigits(text, at, plain);
        if (grouped && end > at && end - at <= 3 && text.charAt(at) != '0') {
            end = copyGroups(text, end, mark == '.' ? ',' : '.', plain);
        }
        if (end < 0) {
            return null;
        }
        if (end < text.length() && text.charAt(end) == mark) {
            signs++;
            end = copyDigits(text, end + 1, plain.append('.'));
        }
        if (plain.length() == signs) {
            return null;
        }
        if (end < text.length() && (text.charAt(end) == 'e' || text.charAt(end) == 'E')) {
            int digits = text.startsWith("-", end + 1) || text.startsWith("+", end + 1) ? end + 2 : end + 1;
            end = copyDigits(text, digits, plain.append(text, end, digits));
            if (end == digits) {
                return null;
            }
        }
        return end == text.length() ? plain.toString() : null;
    }

    /** Copies groups of three digits, or of two before the last as in India; returns -1 if they are malformed. */
    private static int copyGroups(String text, int from, char usualMark, StringBuilder plain) {
        if (from == text.length()
                || (text.charAt(from) != usualMark && OTHER_GROUP_MARKS.indexOf(text.charAt(from)) < 0)) {
            return from;
        }
        char mark = text.charAt(from);
        int at = from;
        int size = 0;
        while (at < text.length() && text.charAt(at) == mark) {
            if (size == 3 && text.startsWith(",", at + 3)) {
                return -1;
            }
            int end = copyDigits(text, at + 1, plain);
            size = end - at - 1;
            if (size != 3 && (size != 2 || mark != ',')) {
                return -1;
            }
            at = end;
        }
        return size == 3 ? at : -1;
    }

    private static int copyDigits(String text, int from, StringBuilder plain) {
        int end = from;
        while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
            end++;
        }
        plain.append(text, from, end);
        return end;
    }
}
