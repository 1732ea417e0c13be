package dev.schemas.parquet.internal.read;

import dev.schemas.batch.Faults;
import dev.schemas.bind.Conversion;
import dev.schemas.error.Messages;
import dev.schemas.parquet.internal.layout.Depth;
import dev.schemas.parquet.internal.layout.Shape;
import dev.schemas.parquet.internal.layout.Unreadable;
import dev.schemas.type.MapType;
import dev.schemas.vector.ConstantVector;
import dev.schemas.vector.ListVector;
import dev.schemas.vector.MapVector;
import dev.schemas.vector.StructVector;
import dev.schemas.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Builds the vectors of one batch from its columns. A list or struct takes its shape from the first column under it. */
final class Assembly {
    private final Faults faults;
    private final List<ColumnSlice> slices = new ArrayList<>();
    private final List<Conversion> conversions = new ArrayList<>();
    private int next;

    Assembly(Faults faults) {
        this.faults = faults;
    }

    /** Adds the columns in the order in which {@link #build} will meet their leaves. */
    void add(ColumnSlice slice, Conversion conversion) {
        slices.add(slice);
        conversions.add(conversion);
    }

    /** Builds the {@code size} values of a node; faults are reported under {@code path}. */
    Vector build(Shape shape, String path, int size) {
        if (shape instanceof Shape.Unread) {
            return ConstantVector.nulls(shape.field().type(), size);
        }
        ColumnSlice first = slices.get(next);
        if (shape instanceof Shape.Leaf leaf) {
            if (first.values().size() != size) {
                throw disagreement(path);
            }
            return conversions
                    .get(next++)
                    .apply(first.values(), faultsOf(first, leaf.depth()).in(path, leaf.field()));
        }
        if (shape instanceof Shape.Struct struct) {
            List<Vector> children = new ArrayList<>(struct.children().size());
            for (Shape child : struct.children()) {
                children.add(build(child, path + "." + child.field().column(), size));
            }
            return new StructVector(
                    size,
                    children.subList(0, struct.type().size()),
                    first.levels().nulls(struct.depth(), size));
        }
        Shape.Repeated repeated = (Shape.Repeated) shape;
        if (repeated.depth().repetition() > 0 && first.levels().count(repeated.depth()) != size) {
            throw disagreement(path);
        }
        int[] offsets = first.levels().offsets(repeated.depth(), size);
        boolean[] nulls = first.levels().nulls(repeated.depth(), size);
        ListVector lists = new ListVector(size, offsets, build(repeated.element(), path, offsets[size]), nulls);
        if (!(repeated.field().type() instanceof MapType type)) {
            return lists;
        }
        MapVector maps = new MapVector(lists);
        boolean[] nullKeys = maps.keys().nulls();
        for (int i = 0; nullKeys != null && i < offsets[size]; i++) {
            if (nullKeys[i]) {
                faultsOf(first, repeated.depth().elements()).report(i, path, null, "is a map with a null key", null);
            }
        }
        return MapKeys.keepLast(type.key(), maps);
    }

    private static Unreadable disagreement(String path) {
        return Unreadable.damaged("the columns under " + Messages.quote(path) + " disagree about their lists");
    }

    private Faults faultsOf(ColumnSlice slice, Depth node) {
        return node.repetition() == 0 ? faults : faults.through(new RowFinder(slice.levels(), node));
    }

    /** Finds the rows of a node's values, by a table that is made at the first fault. */
    private static final class RowFinder implements IntUnaryOperator {
        private final Levels levels;
        private final Depth node;
        private int @Nullable [] rows;

        RowFinder(Levels levels, Depth node) {
            this.levels = levels;
            this.node = node;
        }

        @Override
        public int applyAsInt(int value) {
            if (rows == null) {
                rows = levels.rowsOfValues(node);
            }
            return rows[value];
        }
    }
}
