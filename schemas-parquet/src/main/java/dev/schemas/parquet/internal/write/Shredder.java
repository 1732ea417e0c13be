package dev.schemas.parquet.internal.write;

import static java.util.Objects.requireNonNull;

import dev.schemas.batch.Batch;
import dev.schemas.error.DataException;
import dev.schemas.error.Messages;
import dev.schemas.parquet.internal.layout.Depth;
import dev.schemas.parquet.internal.layout.Shape;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import dev.schemas.vector.ConstantVector;
import dev.schemas.vector.ListVector;
import dev.schemas.vector.Selections;
import dev.schemas.vector.StructVector;
import dev.schemas.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes a batch apart into columns. The levels of a node are made from those of its parent in one pass, and are shared
 * by all columns under it.
 */
final class Shredder {
    /** Definitions are null while every entry has reached the node; repetitions are null outside lists. */
    private record Levels(int entries, int @Nullable [] repetitions, int @Nullable [] definitions) {}

    private final List<Piece> pieces = new ArrayList<>();
    private final int rows;

    private Shredder(int rows) {
        this.rows = rows;
    }

    /** Returns a piece for each leaf of {@code root}, which is the schema that {@code rowType} is written as. */
    static List<Piece> shred(Shape.Struct root, RowType rowType, Batch batch) {
        Shredder shredder = new Shredder(batch.size());
        for (int i = 0; i < rowType.size(); i++) {
            shredder.add(
                    root.children().get(i),
                    rowType.field(i).type(),
                    batch.column(i),
                    new Levels(batch.size(), null, null));
        }
        return shredder.pieces;
    }

    private void add(Shape shape, Type type, Vector vector, Levels parent) {
        if (shape instanceof Shape.Leaf leaf) {
            Levels levels = withNulls(shape, leaf.depth(), vector, parent);
            pieces.add(new Piece(
                    rows,
                    levels.entries,
                    levels.repetitions,
                    levels.definitions,
                    Dense.of(type, leaf.storedAs(), vector)));
        } else if (shape instanceof Shape.Struct struct) {
            Levels levels = withNulls(shape, struct.depth(), vector, parent);
            StructVector structs = vector.asStructs();
            RowType row = (RowType) type;
            if (row.size() == 0) {
                add(
                        struct.children().get(0),
                        Scalar.BOOLEAN,
                        ConstantVector.nulls(Scalar.BOOLEAN, vector.size()),
                        levels);
            }
            for (int i = 0; i < row.size(); i++) {
                add(struct.children().get(i), row.field(i).type(), structs.child(i), levels);
            }
        } else {
            Shape.Repeated repeated = (Shape.Repeated) shape;
            ListVector lists = repeated.isMap() ? vector.asMaps().entries() : vector.asLists();
            Type element = type instanceof MapType map
                    ? RowType.of(Field.required("key", map.key()), Field.optional("value", map.value()))
                    : ((ListType) type).element();
            add(
                    repeated.element(),
                    element,
                    lists.elements(),
                    ofElements(repeated.depth(), lists, withNulls(shape, repeated.depth(), lists, parent)));
        }
    }

    /** Raises the definition level of each entry at which an optional node is not null. */
    private static Levels withNulls(Shape shape, Depth depth, Vector vector, Levels parent) {
        boolean[] nulls = Selections.any(vector.nulls(), vector.size()) ? vector.nulls() : null;
        int[] above = parent.definitions;
        if (!shape.field().nullable()) {
            if (nulls != null) {
                checkRequired(shape, depth, nulls, parent);
            }
            return parent;
        }
        if (nulls == null && above == null) {
            return parent;
        }
        int reached = depth.definition() - 1;
        int[] definitions = new int[parent.entries];
        if (above == null) {
            for (int i = 0; i < definitions.length; i++) {
                definitions[i] = reached + (requireNonNull(nulls)[i] ? 0 : 1);
            }
        } else {
            for (int i = 0, value = 0; i < definitions.length; i++) {
                definitions[i] = above[i] + (above[i] == reached && (nulls == null || !nulls[value]) ? 1 : 0);
                value += above[i] >= depth.slot() ? 1 : 0;
            }
        }
        return new Levels(parent.entries, parent.repetitions, definitions);
    }

    /** A required node is null only where a struct around it is. Any other null would shift all later values. */
    private static void checkRequired(Shape shape, Depth depth, boolean[] nulls, Levels levels) {
        for (int i = 0, value = 0; i < levels.entries; i++) {
            int level = levels.definitions == null ? depth.definition() : levels.definitions[i];
            if (level >= depth.slot() && nulls[value++] && level == depth.definition()) {
                throw new DataException("column " + Messages.quote(shape.field().column())
                        + " is required, but a row holds null in it");
            }
        }
    }

    /** Gives each element of the lists an entry; a list that is empty or null keeps its own. */
    private static Levels ofElements(Depth depth, ListVector lists, Levels own) {
        int[] offsets = lists.offsets();
        int most = Math.addExact(own.entries, offsets[lists.size()]);
        int[] repetitions = new int[most];
        int[] definitions = new int[most];
        Arrays.fill(repetitions, depth.repetition() + 1);
        Arrays.fill(definitions, depth.definition() + 1);
        int at = 0;
        for (int i = 0, list = 0; i < own.entries; i++) {
            int level = own.definitions == null ? depth.definition() : own.definitions[i];
            int length = level == depth.definition() ? offsets[list + 1] - offsets[list] : 0;
            list += level >= depth.slot() ? 1 : 0;
            repetitions[at] = own.repetitions == null ? 0 : own.repetitions[i];
            definitions[at] = level + Math.min(length, 1);
            at += Math.max(length, 1);
        }
        return new Levels(at, repetitions, at == offsets[lists.size()] ? null : definitions);
    }
}
