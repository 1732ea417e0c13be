package dev.schemas.batch;

import dev.schemas.error.Origin;
import dev.schemas.vector.Selections;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Where each row of a batch came from. Consecutive rows cost nothing, and picking rows costs one index each. */
public final class Origins {
    private final IntFunction<Origin> byOrdinal;
    private final int @Nullable [] ordinals;

    private Origins(IntFunction<Origin> byOrdinal, int @Nullable [] ordinals) {
        this.byOrdinal = byOrdinal;
        this.ordinals = ordinals;
    }

    /** Numbers rows as consecutive lines, starting at {@code first}. */
    public static Origins lines(String source, long first) {
        return of(row -> new Origin(source, Origin.Unit.LINE, first + row));
    }

    /** Gives the line on which each row starts. */
    public static Origins lines(String source, long[] lines) {
        return of(row -> new Origin(source, Origin.Unit.LINE, lines[row]));
    }

    /** Numbers rows consecutively, starting at {@code first}. */
    public static Origins rows(String source, long first) {
        return of(row -> new Origin(source, Origin.Unit.ROW, first + row));
    }

    /** Finds origins on demand. The function lives as long as the rows do, so it should hold little. */
    public static Origins of(IntFunction<Origin> byRow) {
        return new Origins(byRow, null);
    }

    /** Returns the origins of the rows of batches that are laid end to end. */
    public static Origins concat(List<Batch> batches) {
        List<Origins> parts = batches.stream().map(Batch::origins).toList();
        int[] starts = new int[batches.size() + 1];
        for (int i = 0; i < batches.size(); i++) {
            starts[i + 1] = starts[i] + batches.get(i).size();
        }
        return of(row -> {
            int part = Selections.rowOfElement(starts, parts.size(), row);
            return parts.get(part).at(row - starts[part]);
        });
    }

    /** Returns where a row of the batch came from. */
    public Origin at(int row) {
        return byOrdinal.apply(ordinal(row));
    }

    /** Returns the index that a row had in its batch before any rows were picked from it. */
    public int ordinal(int row) {
        return ordinals == null ? row : ordinals[row];
    }

    /** Returns the origins of the rows at the first {@code count} indexes, and keeps the array. */
    public Origins gather(int[] rows, int count) {
        if (ordinals == null) {
            return new Origins(byOrdinal, rows);
        }
        int[] picked = new int[count];
        for (int i = 0; i < count; i++) {
            picked[i] = ordinals[rows[i]];
        }
        return new Origins(byOrdinal, picked);
    }
}
