package dev.schemas.excel;

import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import java.io.Serializable;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A rectangle of cells, edges included. Rows count from 1 and columns from 0. */
record Range(int firstRow, int firstColumn, int lastRow, int lastColumn) implements Serializable {
    static final int ROWS = 1 << 20;
    static final int COLUMNS = 1 << 14;
    static final Range SHEET = new Range(1, 0, ROWS, COLUMNS - 1);

    private static final Pattern FORM = Pattern.compile("([A-Z]{0,3})(\\d{0,7})(?::([A-Z]{0,3})(\\d{0,7}))?");

    /** Reads a range in which an edge that is left out is the sheet's, or returns null. */
    static @Nullable Range parse(String text) {
        Matcher parts = FORM.matcher(text.strip().replace("$", "").toUpperCase(Locale.ROOT));
        if (text.isBlank() || !parts.matches()) {
            return null;
        }
        Range range = new Range(
                row(parts.group(2), 1),
                column(parts.group(1), 0),
                row(parts.group(4), ROWS),
                column(parts.group(3), COLUMNS - 1));
        boolean valid = range.firstRow >= 1
                && range.firstRow <= range.lastRow
                && range.lastRow <= ROWS
                && range.firstColumn <= range.lastColumn
                && range.lastColumn < COLUMNS;
        return valid ? range : null;
    }

    static Range ofOption(String text) {
        Range range = parse(text);
        if (range == null) {
            throw new ValidationException(
                    "range: " + Messages.quote(text)
                            + " names no cells of a sheet; write A5:F15, A5:F, B:F or A5, and give the sheet's name with sheet(name)");
        }
        return range;
    }

    static String letters(int column) {
        return (column < 26 ? "" : letters(column / 26 - 1)) + (char) ('A' + column % 26);
    }

    int width() {
        return lastColumn - firstColumn + 1;
    }

    Range rows(int first, int last) {
        return new Range(first, firstColumn, last, lastColumn);
    }

    private static int row(@Nullable String digits, int otherwise) {
        return digits == null || digits.isEmpty() ? otherwise : Integer.parseInt(digits);
    }

    private static int column(@Nullable String letters, int otherwise) {
        return letters == null || letters.isEmpty()
                ? otherwise
                : letters.chars().reduce(0, (sum, letter) -> sum * 26 + letter - 'A' + 1) - 1;
    }
}
