package dev.schemas.text;

import dev.schemas.error.Misfit;
import dev.schemas.type.Field;
import dev.schemas.type.Trait;
import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A {@link DecimalFormat} pattern, which may also be written with a decimal comma: {@code #.##0,00}. */
final class NumberPattern {
    private static final Pattern DIGITS = Pattern.compile("[#0](?:[#0.,]|[ \u00A0\u202F](?=[#0]))*");
    private static final Pattern DECIMAL_COMMA =
            Pattern.compile(".*\\..*,.*|[^.]*0,[#0]+|[^.]*,(?![#0]{3}$)[#0]+|[^,]*#\\.##0");

    private final String pattern;
    private final DecimalFormat format;

    private NumberPattern(String pattern, DecimalFormat format) {
        this.pattern = pattern;
        this.format = format;
    }

    static NumberPattern of(Field field, String pattern) {
        Matcher digits = DIGITS.matcher(pattern);
        if (!digits.find()) {
            throw Patterns.invalid(field, pattern, "a number's pattern needs 0 or #, as in #,##0.00");
        }
        boolean comma = DECIMAL_COMMA.matcher(digits.group()).matches();
        char mark = comma ? ',' : '.';
        DecimalFormatSymbols symbols = DecimalFormatSymbols.getInstance(Locale.ROOT);
        symbols.setDecimalSeparator(mark);
        symbols.setGroupingSeparator((char) digits.group()
                .chars()
                .filter(c -> c != '#' && c != '0' && c != mark)
                .findFirst()
                .orElse(comma ? '.' : ','));
        symbols.setInfinity("Infinity");
        try {
            DecimalFormat format = new DecimalFormat("0", symbols);
            format.applyPattern(digits.replaceAll(found -> standard(found.group(), mark)));
            field.trait(Trait.Rounding.class).ifPresent(rounding -> format.setRoundingMode(rounding.mode()));
            return new NumberPattern(pattern, format);
        } catch (IllegalArgumentException e) {
            throw Patterns.invalid(field, pattern, e.getMessage());
        }
    }

    private static String standard(String digits, char mark) {
        StringBuilder out = new StringBuilder();
        digits.chars().forEach(c -> out.append(c == '#' || c == '0' ? (char) c : c == mark ? '.' : ','));
        return out.toString();
    }

    Spelling spelling() {
        return format.getDecimalFormatSymbols().getDecimalSeparator() == ','
                ? Spelling.DECIMAL_COMMA
                : Spelling.DECIMAL_POINT;
    }

    boolean isScaled() {
        return format.getMultiplier() != 1;
    }

    /** Returns a format for one thread. */
    DecimalFormat newFormat() {
        return (DecimalFormat) format.clone();
    }

    /** Takes off the pattern's prefix and suffix. DecimalFormat's own parser would read "1,5" as fifteen. */
    String strip(String text) {
        String negative = between(text, format.getNegativePrefix(), format.getNegativeSuffix());
        if (negative != null) {
            return "-" + negative;
        }
        String positive = between(text, format.getPositivePrefix(), format.getPositiveSuffix());
        if (positive == null && isScaled()) {
            throw new Misfit(text, mismatch());
        }
        return positive != null ? positive : text;
    }

    /** Undoes a percent or per-mille sign. */
    String scale(String plain) {
        return isScaled()
                ? new BigDecimal(plain)
                        .scaleByPowerOfTen(format.getMultiplier() == 100 ? -2 : -3)
                        .toString()
                : plain;
    }

    String mismatch() {
        return Patterns.mismatch(pattern);
    }

    private static @Nullable String between(String text, String prefix, String suffix) {
        return text.length() > prefix.length() + suffix.length() && text.startsWith(prefix) && text.endsWith(suffix)
                ? text.substring(prefix.length(), text.length() - suffix.length())
                : null;
    }
}
