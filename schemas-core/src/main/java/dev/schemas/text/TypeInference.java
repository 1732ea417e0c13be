package dev.schemas.text;

import dev.schemas.batch.Faults;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import dev.schemas.vector.Words;
import org.jspecify.annotations.Nullable;

/**
 * Finds the type of a column from its values. A column is boolean, numeric or temporal only if that changes none of
 * them; all else, and all that could be read in two ways, stays text. Used on one thread.
 */
public final class TypeInference {
    private final boolean pointIsPlain;
    private final @Nullable Spelling numbers;
    private final boolean datesAreKnown;
    private final NumberInference withPoint = new NumberInference('.');
    private final NumberInference withComma = new NumberInference(',');
    private final TimeInference dayFirst;
    private final TimeInference monthFirst;
    private boolean booleans = true;
    private boolean hasValues;
    private boolean hasMarkers;

    /**
     * Starts on a column.
     *
     * @param pointIsPlain whether {@code 1.234} needs no evidence; in a file with semicolons it does
     * @param numbers the spelling of numbers, if the user gave it
     * @param dates the spelling of dates, if the user gave it
     */
    public TypeInference(boolean pointIsPlain, @Nullable Spelling numbers, @Nullable Spelling dates) {
        this.pointIsPlain = pointIsPlain;
        this.numbers = numbers;
        this.datesAreKnown = dates != null;
        this.dayFirst = new TimeInference(dates == null ? Spelling.DAY_FIRST : dates);
        this.monthFirst = new TimeInference(dates == null ? Spelling.MONTH_FIRST : dates);
    }

    /** Infers plain numbers and ISO dates, as the values of a format such as JSON are spelt. */
    public static TypeInference plain() {
        return new TypeInference(true, Spelling.PLAIN, Spelling.PLAIN);
    }

    /**
     * Reports each cell that a parser would take for the field's inferred type, although inference would not have:
     * {@code 007} as a number, say, or {@code yes} as a boolean.
     */
    public static void checkUnchanged(Type type, Slices cells, Faults faults) {
        if (type != Scalar.BOOLEAN && !type.isNumeric()) {
            return;
        }
        byte[] data = cells.data();
        Cursor cursor = new Cursor(cells, true, faults);
        for (int row = 0; row < cells.count(); row++) {
            int from = cells.starts()[row];
            int to = cells.ends()[row];
            if (from < to && isDoubtful(type, data, from, to) && cursor.moveTo(row) && !cursor.standsForNull()) {
                TypeInference one = new TypeInference(true, null, null);
                one.offer(data, cursor.from, cursor.to);
                if (!one.fits(type)) {
                    faults.report(row, cells.string(row), "would be changed by reading it as a " + type);
                }
            }
        }
    }

    /** Takes a table's cells, by the {@link CellRules}. */
    public void offerCells(Slices cells) {
        Cursor cursor = new Cursor(cells, true, Faults.THROW);
        for (int row = 0; row < cells.count() && !isSurelyText(); row++) {
            if (!cursor.moveTo(row) || cursor.standsForNull()) {
                hasMarkers = true;
            } else {
                offer(cells.data(), cursor.from, cursor.to);
            }
        }
    }

    /** Takes one value exactly as it stands. */
    public void offer(byte[] data, int from, int to) {
        hasValues = true;
        booleans = booleans && isBoolean(data, from, to);
        withPoint.offer(data, from, to);
        withComma.offer(data, from, to);
        dayFirst.offer(data, from, to);
        monthFirst.offer(data, from, to);
    }

    /** Tells whether the column is text whatever values follow. */
    public boolean isSurelyText() {
        return !booleans
                && !withPoint.isPossible()
                && !withComma.isPossible()
                && !dayFirst.isPossible()
                && !monthFirst.isPossible();
    }

    /** Tells whether a cell was null, or would be in a column that is not text. */
    public boolean hasMarkers() {
        return hasMarkers;
    }

    /** Returns boolean, long, double, a date or time type, or text. */
    public Type type() {
        if (!hasValues) {
            return Scalar.TEXT;
        }
        Type number = numberType();
        Type time = timeType();
        return booleans ? Scalar.BOOLEAN : number != null ? number : time != null ? time : Scalar.TEXT;
    }

    private boolean fits(Type type) {
        if (type == Scalar.BOOLEAN) {
            return booleans;
        }
        return withPoint.fitsDouble()
                || withComma.fitsDouble()
                || (type.isInteger() && (withPoint.isPossible() || withComma.isPossible()));
    }

    private @Nullable Type numberType() {
        if (numbers != null) {
            return numbers == Spelling.DECIMAL_COMMA
                    ? withComma.type()
                    : numbers == Spelling.PLAIN && withPoint.hasGroups() ? null : withPoint.type();
        }
        if (withComma.needsOtherMark()) {
            return withPoint.type();
        }
        if (withPoint.needsOtherMark()) {
            // Points alone may as well be those of 192.168.100.200.
            return withComma.hasFraction() || !pointIsPlain ? withComma.type() : null;
        }
        boolean ambiguous = withPoint.hasGroups() || (withComma.hasGroups() && !pointIsPlain);
        return ambiguous ? null : withPoint.type();
    }

    private @Nullable Type timeType() {
        if (!datesAreKnown && dayFirst.isPossible() && monthFirst.isPossible()) {
            return dayFirst.dependsOnOrder() ? null : dayFirst.type();
        }
        return dayFirst.isPossible() ? dayFirst.type() : monthFirst.type();
    }

    private static boolean isDoubtful(Type type, byte[] data, int from, int to) {
        if (type == Scalar.BOOLEAN) {
            return !isBoolean(data, from, to);
        }
        int first = from + Digits.minus(data, from, to);
        return to - first > 1
                && ((data[first] < '1' && data[first + 1] != '.') || (to - first > 15 && type.isFloating()));
    }

    private static boolean isBoolean(byte[] data, int from, int to) {
        int length = to - from;
        if (length != 4 && length != 5) {
            return false;
        }
        long lower = (Words.getPadded(data, from) | Words.repeat(0x20)) & Words.firstBytes(length);
        return lower == Spelt.TRUE || lower == Spelt.FALSE;
    }
}
