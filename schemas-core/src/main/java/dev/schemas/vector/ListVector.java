package dev.schemas.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Lists. List {@code i} holds the elements from {@code offsets[i]} up to {@code offsets[i + 1]}. The lists cover all
 * elements, and a null list has none.
 */
public final class ListVector extends Vector {
    private final int[] offsets;
    private final Vector elements;

    public ListVector(int size, int[] offsets, Vector elements, boolean @Nullable [] nulls) {
        super(size, nulls);
        if (offsets[0] != 0 || offsets[size] != elements.size) {
            throw new IllegalArgumentException("the offsets do not cover the " + elements.size + " elements");
        }
        this.offsets = offsets;
        this.elements = elements;
    }

    public int[] offsets() {
        return offsets;
    }

    public Vector elements() {
        return elements;
    }

    @Override
    public ListVector gather(int[] rows, int count) {
        int[] ends = Selections.gatherOffsets(offsets, rows, count);
        int[] picked = Selections.elements(offsets, rows, count, ends[count]);
        return new ListVector(count, ends, elements.gather(picked, picked.length), gatherNulls(rows, count));
    }

    @Override
    public ListVector withNulls(boolean @Nullable [] mask) {
        int[] rows = new int[size];
        Arrays.setAll(rows, row -> mask != null && mask[row] ? -1 : row);
        return gather(rows, size);
    }

    @Override
    public long bytes() {
        return 4L * offsets.length + elements.bytes() + maskBytes();
    }
}
