package dev.schemas.internal.aggregate;

import dev.schemas.batch.Batch;
import dev.schemas.type.Type;
import dev.schemas.vector.Vector;
import dev.schemas.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The keys of a table's groups, in the order of their numbers, as blocks of at most about a batch. */
final class GroupKeys {
    private final List<Type> types;
    private final List<Block> blocks = new ArrayList<>();
    private final List<List<Vector>> pending = new ArrayList<>();
    private int sealed;
    private int size;
    private long bytes;

    /** The keys of the groups from {@code from} up to {@code to}. */
    record Block(int from, int to, List<Vector> columns) {}

    GroupKeys(List<Type> types) {
        this.types = types;
    }

    void add(List<Vector> columns, int count) {
        if (size - sealed + count > Batch.TARGET_ROWS) {
            seal();
        }
        List<Vector> own = new ArrayList<>(columns.size());
        for (int i = 0; i < columns.size(); i++) {
            own.add(withoutDictionaries(types.get(i), columns.get(i)));
            bytes += own.get(i).bytes();
        }
        pending.add(own);
        size += count;
    }

    List<Block> blocks() {
        seal();
        return blocks;
    }

    long bytes() {
        return bytes;
    }

    /** A few keys must not keep a large dictionary alive. */
    private static Vector withoutDictionaries(Type type, Vector column) {
        if (!type.isNested()) {
            return column.flat();
        }
        VectorBuilder copy = VectorBuilder.of(type, column.size());
        copy.appendRange(column, 0, column.size());
        return copy.build();
    }

    private void seal() {
        if (size > sealed) {
            blocks.add(new Block(
                    sealed,
                    size,
                    IntStream.range(0, types.size())
                            .mapToObj(i -> VectorBuilder.concat(
                                    types.get(i),
                                    pending.stream().map(part -> part.get(i)).toList()))
                            .toList()));
            pending.clear();
            sealed = size;
        }
    }
}
