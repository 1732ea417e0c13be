package dev.schemas.text;

import dev.schemas.batch.Faults;
import dev.schemas.error.Misfit;
import org.jspecify.annotations.Nullable;

/** Visits single values of a column, and keeps the mask of those that turn out null or wrong. */
final class Cursor {
    int from;
    int to;

    private final Slices text;
    private final boolean cells;
    private final Faults faults;
    private boolean @Nullable [] nulls;
    private boolean ownsMask;

    Cursor(Slices text, boolean cells, Faults faults) {
        this.text = text;
        this.cells = cells;
        this.faults = faults;
        this.nulls = text.nulls();
    }

    /** Moves to a row, less its surrounding spaces if it is a cell, and tells whether the column has it. */
    boolean moveTo(int row) {
        from = text.starts()[row];
        to = text.ends()[row];
        if (cells) {
            from = CellRules.skipSpaces(text.data(), from, to);
            to = CellRules.skipSpacesBack(text.data(), from, to);
        }
        return !text.isNull(row);
    }

    /** Tells whether this is a cell that is empty or holds a null marker. */
    boolean standsForNull() {
        return cells && (from == to || CellRules.isNullMarker(text.data(), from, to));
    }

    /** Moves to a row and tells whether it holds a value; if not, the row becomes null. */
    boolean moveToValue(int row) {
        if (moveTo(row) && !standsForNull()) {
            return true;
        }
        setNull(row);
        return false;
    }

    void setNull(int row) {
        boolean[] mask = nulls;
        if (mask == null || !ownsMask) {
            mask = mask == null ? new boolean[text.count()] : mask.clone();
            nulls = mask;
            ownsMask = true;
        }
        mask[row] = true;
    }

    void fail(int row, Misfit misfit) {
        setNull(row);
        faults.report(row, text.string(row), misfit.rule());
    }

    boolean @Nullable [] nulls() {
        return nulls;
    }
}
