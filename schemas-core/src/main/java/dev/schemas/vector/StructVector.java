package dev.schemas.vector;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Nested records: one child for each field. Every child is null wherever the struct is. */
public final class StructVector extends Vector {
    private final List<Vector> children;

    public StructVector(int size, List<Vector> children, boolean @Nullable [] nulls) {
        super(size, nulls);
        for (Vector child : children) {
            if (child.size != size) {
                throw new IllegalArgumentException("a child has " + child.size + " values, not " + size);
            }
        }
        this.children = List.copyOf(children);
    }

    public List<Vector> children() {
        return children;
    }

    public Vector child(int index) {
        return children.get(index);
    }

    @Override
    public StructVector gather(int[] rows, int count) {
        List<Vector> picked =
                children.stream().map(child -> child.gather(rows, count)).toList();
        return new StructVector(count, picked, gatherNulls(rows, count));
    }

    @Override
    public StructVector withNulls(boolean @Nullable [] mask) {
        List<Vector> masked = children.stream()
                .map(child -> child.withNulls(Selections.either(child.nulls(), mask, size)))
                .toList();
        return new StructVector(size, masked, mask);
    }

    @Override
    public long bytes() {
        return children.stream().mapToLong(Vector::bytes).sum() + maskBytes();
    }
}
