package dev.schemas.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.batch.Faults;
import dev.schemas.type.Field;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import org.jspecify.annotations.Nullable;

/** Settles the spelling of one column by its first unambiguous value. Used on one thread. */
public final class SpellingEvidence {
    /** How many values may still overrule a reading that is only the likely one. */
    private static final int PATIENCE = 1000;

    private final Type type;
    private final boolean pointIsPlain;
    private Spelling spelling = Spelling.UNKNOWN;
    private int patience = PATIENCE;

    /** With {@code pointIsPlain}, {@code 1.234} needs no evidence; in a file with semicolons it does. */
    public SpellingEvidence(Type type, boolean pointIsPlain) {
        this.type = type;
        this.pointIsPlain = pointIsPlain;
    }

    /** Tells whether some values of a field could be read in two ways. */
    public static boolean mattersFor(Field field) {
        Type type = field.type();
        return !field.has(Trait.Format.class) && (type.isNumeric() || TimeText.applies(type));
    }

    /** Takes the column's next values. */
    public void offer(Slices cells) {
        Cursor cursor = new Cursor(cells, true, Faults.THROW);
        for (int row = 0; row < cells.count() && !isSettled(); row++) {
            if (spelling != Spelling.UNKNOWN) {
                patience--;
            }
            if (cursor.moveTo(row) && mayTell(cells.data(), cursor.from, cursor.to)) {
                String text = new String(cells.data(), cursor.from, cursor.to - cursor.from, UTF_8);
                Spelling proven = type.isNumeric() ? weighNumber(text) : TimeText.evidence(text);
                if (proven != null) {
                    spelling = proven;
                    patience = 0;
                }
            }
        }
    }

    /** Tells whether no further value can change the spelling. */
    public boolean isSettled() {
        return patience <= 0;
    }

    /** Returns the spelling that the values so far show. */
    public Spelling spelling() {
        return spelling;
    }

    private boolean mayTell(byte[] data, int from, int to) {
        if (!type.isNumeric()) {
            return to - from >= 8 && Digits.whole(data, from, from + 3) < 0;
        }
        for (int at = from; at < to && to - from <= NumberText.LONGEST; at++) {
            if (data[at] == '.' || data[at] == ',') {
                return true;
            }
        }
        return false;
    }

    /** Returns what a number proves, and notes what it only makes likely. */
    private @Nullable Spelling weighNumber(String text) {
        boolean withPoint = NumberText.reading(text, '.', true) != null;
        if (withPoint != (NumberText.reading(text, ',', true) != null)) {
            return withPoint ? Spelling.DECIMAL_POINT : Spelling.DECIMAL_COMMA;
        }
        if (withPoint && spelling == Spelling.UNKNOWN) {
            // Among whole numbers, the mark that is not the file's usual decimal one can only group digits.
            boolean hasPoint = text.indexOf('.') >= 0;
            if (pointIsPlain && (hasPoint || type.isInteger())) {
                spelling = Spelling.DECIMAL_POINT;
            } else if (hasPoint && type.isInteger() && !text.endsWith("000")) {
                spelling = Spelling.DECIMAL_COMMA;
            }
        }
        return null;
    }
}
