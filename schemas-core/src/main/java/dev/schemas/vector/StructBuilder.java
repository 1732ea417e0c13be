package dev.schemas.vector;

import java.util.List;

/** Builds a {@link StructVector}: append one value to each child, then call {@link #endStruct}. */
public final class StructBuilder extends VectorBuilder {
    private final List<VectorBuilder> children;

    public StructBuilder(List<VectorBuilder> children) {
        this.children = List.copyOf(children);
    }

    public VectorBuilder child(int index) {
        return children.get(index);
    }

    public void endStruct() {
        size++;
    }

    @Override
    public void truncate(int size) {
        super.truncate(size);
        children.forEach(child -> child.truncate(size));
    }

    @Override
    public StructVector build() {
        return new StructVector(
                size, children.stream().map(VectorBuilder::build).toList(), mask());
    }

    @Override
    void appendPlaceholder() {
        children.forEach(VectorBuilder::appendNull);
        size++;
    }

    @Override
    void appendValues(Vector source, int from, int to) {
        for (int i = 0; i < children.size(); i++) {
            children.get(i).appendRange(source.asStructs().child(i), from, to);
        }
    }
}
