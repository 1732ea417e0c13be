package dev.schemas.internal.key;

import dev.schemas.vector.LongVector;
import dev.schemas.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the distinct keys that it is given, from zero, in order of first appearance. Null equals null, NaN equals NaN
 * and -0.0 equals 0.0. Each key column has its own table, and the tuples of their numbers are numbered in turn, so two
 * kinds of table serve every key.
 */
public final class KeyTable {
    private final List<ColumnTable> columns = new ArrayList<>();
    private @Nullable TupleTable tuples;
    private boolean empty = true;

    /** Returns the number of each row's key, and adds the keys that are new. Used by one thread at a time. */
    public int[] add(List<Vector> keys, int size) {
        empty &= size == 0;
        return number(keys, size, true);
    }

    /** Returns the number of each row's key, or -1. Safe on many threads once nothing more is added. */
    public int[] find(List<Vector> keys, int size) {
        if (empty) {
            int[] none = new int[size];
            Arrays.fill(none, -1);
            return none;
        }
        return number(keys, size, false);
    }

    /** Returns the number of distinct keys. */
    public int size() {
        if (columns.isEmpty()) {
            return empty ? 0 : 1;
        }
        return tuples == null ? columns.get(0).size() : tuples.size();
    }

    public long bytes() {
        return columns.stream().mapToLong(ColumnTable::bytes).sum() + (tuples == null ? 0 : tuples.bytes());
    }

    /** Says that nothing more is added, and that many keys may be looked for in vain. */
    public void seal() {
        columns.forEach(ColumnTable::seal);
    }

    private int[] number(List<Vector> keys, int size, boolean add) {
        List<Vector> parts = KeyParts.of(keys);
        if (columns.size() < parts.size()) {
            parts.forEach(part -> columns.add(part instanceof LongVector ? new LongTable() : new BytesTable()));
            tuples = parts.size() > 1 ? new TupleTable(parts.size()) : null;
        }
        if (tuples == null) {
            return parts.isEmpty() ? new int[size] : columns.get(0).number(parts.get(0), add);
        }
        List<TupleTable.Member> members = new ArrayList<>(parts.size());
        for (int i = 0; i < parts.size(); i++) {
            members.add(new TupleTable.Member(
                    columns.get(i).number(parts.get(i), add), columns.get(i).size()));
        }
        return tuples.number(members, size, add);
    }
}
