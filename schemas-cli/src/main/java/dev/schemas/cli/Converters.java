package dev.schemas.cli;

import dev.schemas.error.Messages;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the values of options that are neither text nor plain numbers. */
final class Converters {
    private static final Pattern SIZE = Pattern.compile("(?i)(\\d{1,15}(?:\\.\\d+)?) ?(?:([kmgt])i?)?b?");
    private static final Pattern CODE = Pattern.compile("\\\\(?:[xu](\\p{XDigit}{2,4})|([0-7]{1,3}))");

    private Converters() {}

    /** A number of bytes, such as {@code 512m}. */
    static final class Size implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            return size(text);
        }
    }

    static long size(String text) {
        Matcher size = SIZE.matcher(text);
        long bytes = 0;
        if (size.matches()) {
            int power =
                    size.group(2) == null ? 0 : 1 + "kmgt".indexOf(size.group(2).toLowerCase(Locale.ROOT));
            bytes = (long) Math.scalb(Double.parseDouble(size.group(1)), 10 * power);
        }
        if (bytes < 1) {
            throw new TypeConversionException(Messages.quote(text) + " is not a size such as 64k, 512m or 4g");
        }
        return bytes;
    }

    static int smallSize(String text) {
        long bytes = size(text);
        if (bytes > Integer.MAX_VALUE) {
            throw new TypeConversionException(Messages.quote(text) + " is too large; it must be below 2g");
        }
        return (int) bytes;
    }

    static char character(String text) {
        Matcher code = CODE.matcher(text);
        if (code.matches()) {
            return (char)
                    (code.group(1) != null ? Integer.parseInt(code.group(1), 16) : Integer.parseInt(code.group(2), 8));
        }
        if (text.equals("\\t") || text.equalsIgnoreCase("tab")) {
            return '\t';
        }
        if (text.length() != 1) {
            throw new TypeConversionException(
                    Messages.quote(text) + " is not one character, \\t or a code such as \\x01");
        }
        return text.charAt(0);
    }

    /** Finds a constant by its name in lower case, with hyphens. */
    static <E extends Enum<E>> E constant(String option, Class<E> kind, String text) {
        List<String> names = Arrays.stream(kind.getEnumConstants())
                .map(constant -> constant.name().toLowerCase(Locale.ROOT).replace('_', '-'))
                .toList();
        int index = names.indexOf(text.toLowerCase(Locale.ROOT));
        if (index < 0) {
            throw new UsageException(option + " takes " + Messages.list(names) + ", not " + Messages.quote(text));
        }
        return kind.getEnumConstants()[index];
    }
}
