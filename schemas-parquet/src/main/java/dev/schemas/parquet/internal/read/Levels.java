package dev.schemas.parquet.internal.read;

import dev.schemas.parquet.internal.layout.Depth;
import dev.schemas.vector.Selections;
import org.jspecify.annotations.Nullable;

/**
 * The levels of one column of a batch, from which the nulls and offsets of every node above it follow; see
 * {@link Depth}. The loops avoid branches, since nulls and the ends of lists are hard to predict.
 *
 * @param repetitions null if the column is in no list
 * @param definitions null if every entry is a value
 * @param seen as in {@link LevelList}, for the pages that the definition levels come from
 */
record Levels(int entries, short @Nullable [] repetitions, short @Nullable [] definitions, int seen) {
    /** Spares the search for nulls where, as in most files, a node is optional but never null. */
    boolean mayHoldNull(Depth node) {
        int nullLevels = 0;
        for (int level = node.slot(); level < node.definition(); level++) {
            nullLevels |= 1 << level;
        }
        return (seen & nullLevels) != 0;
    }

    /** Counts the values of a node, null or not. */
    int count(Depth node) {
        int count = 0;
        for (int i = 0; i < entries; i++) {
            count += begins(i, node.repetition(), node.slot());
        }
        return count;
    }

    /** Returns the null mask of the {@code size} values of a node, or null if none is null. */
    boolean @Nullable [] nulls(Depth node, int size) {
        short[] levels = definitions;
        if (levels == null || !mayHoldNull(node) || size == 0) {
            return null;
        }
        int defined = node.definition();
        boolean[] nulls = new boolean[size];
        if (size == entries) {
            for (int i = 0; i < size; i++) {
                nulls[i] = levels[i] < defined;
            }
        } else {
            for (int i = 0, at = 0; at < size; i++) {
                nulls[at] = levels[i] < defined;
                at += begins(i, node.repetition(), node.slot());
            }
        }
        return Selections.any(nulls, size) ? nulls : null;
    }

    /** Returns where the elements of each of the {@code size} lists of a node begin. */
    int[] offsets(Depth list, int size) {
        Depth element = list.elements();
        int[] offsets = new int[size + 1];
        int lists = 0;
        int elements = 0;
        for (int i = 0; i < entries; i++) {
            lists += begins(i, list.repetition(), list.slot());
            elements += begins(i, element.repetition(), element.slot());
            offsets[lists] = elements;
        }
        return offsets;
    }

    /** Returns the row that holds each value of a node. */
    int[] rowsOfValues(Depth node) {
        int[] rows = new int[entries + 1];
        for (int i = 0, row = -1, at = 0; i < entries; i++) {
            row += begins(i, 0, 0);
            rows[at] = row;
            at += begins(i, node.repetition(), node.slot());
        }
        return rows;
    }

    /** Returns 1 if an entry begins a value of a node, else 0. */
    private int begins(int entry, int repetition, int slot) {
        int tooDeep = repetitions == null ? 0 : repetition - repetitions[entry];
        int tooShallow = definitions == null ? 0 : definitions[entry] - slot;
        return ~(tooDeep | tooShallow) >>> 31;
    }
}
