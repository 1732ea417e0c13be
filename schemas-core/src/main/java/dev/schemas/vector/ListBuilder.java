package dev.schemas.vector;

import java.util.Arrays;

/** Builds a {@link ListVector}: append a list's elements, then call {@link #endList}. */
public final class ListBuilder extends VectorBuilder {
    private final VectorBuilder elements;
    private int[] offsets;

    public ListBuilder(int capacity, VectorBuilder elements) {
        this.elements = elements;
        this.offsets = new int[capacity + 1];
    }

    public VectorBuilder elements() {
        return elements;
    }

    public void endList() {
        reserve(1);
        offsets[++size] = elements.size;
    }

    @Override
    public void truncate(int size) {
        super.truncate(size);
        elements.truncate(offsets[size]);
    }

    @Override
    public ListVector build() {
        return new ListVector(size, offsets, elements.build(), mask());
    }

    @Override
    void appendPlaceholder() {
        endList();
    }

    @Override
    void appendValues(Vector source, int from, int to) {
        int[] sourceOffsets = source.asLists().offsets();
        reserve(to - from);
        for (int i = 1; i <= to - from; i++) {
            offsets[size + i] = elements.size + (sourceOffsets[from + i] - sourceOffsets[from]);
        }
        elements.appendRange(source.asLists().elements(), sourceOffsets[from], sourceOffsets[to]);
    }

    private void reserve(int more) {
        if (more >= offsets.length - size) {
            offsets = Arrays.copyOf(offsets, grown(offsets.length, 1L + size + more));
        }
    }
}
