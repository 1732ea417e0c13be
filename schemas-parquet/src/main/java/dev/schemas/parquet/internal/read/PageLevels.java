package dev.schemas.parquet.internal.read;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The levels of one page.
 *
 * @param repetitions null if every entry begins a row
 * @param definitions null if every entry is a value
 */
record PageLevels(
        int entries,
        int maxDefinition,
        @Nullable LevelList repetitions,
        @Nullable LevelList definitions) {
    int rows() {
        return repetitions == null ? entries : repetitions.usualBefore(entries);
    }

    boolean beginsWithRow() {
        return repetitions == null || repetitions.levels()[0] == 0;
    }

    /** Returns the entry at which a row begins, counted among those that begin in this page, or the end if none does. */
    int entryOfRow(int row) {
        if (row >= rows()) {
            return entries;
        }
        return repetitions == null ? row : repetitions.indexOfUsual(row);
    }

    /** Returns how many values that are not null lie before an entry. */
    int valuesBefore(int entry) {
        return definitions == null ? entry : definitions.usualBefore(entry);
    }

    /** Returns {@link LevelList#seen} of the definition levels. */
    int seenDefinitions() {
        return definitions == null ? 0 : definitions.seen();
    }

    void copyRepetitions(int from, int to, short[] out, int at) {
        if (repetitions != null) {
            System.arraycopy(repetitions.levels(), from, out, at, to - from);
        }
    }

    void copyDefinitions(int from, int to, short[] out, int at) {
        if (definitions == null) {
            Arrays.fill(out, at, at + to - from, (short) maxDefinition);
        } else {
            System.arraycopy(definitions.levels(), from, out, at, to - from);
        }
    }
}
