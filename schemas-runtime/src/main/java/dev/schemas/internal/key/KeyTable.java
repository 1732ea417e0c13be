package dev.schemas.internal.key;

import dev.schemas.vector.LongVector;
import dev.schemas.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Numbers the distinct keys that it is given, from zero, in order of first appearance. Null equals null, NaN equals NaN
 * and -0.0 equals 0.0. Each key column has its own table, and pairs of numbers are numbered in turn, so two kinds of
 * table serve every key.
 */
public final class KeyTable {
    private final List<ColumnTable> columns = new ArrayList<>();
    private final List<LongTable> pairs = new ArrayList<>();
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
        return pairs.isEmpty()
                ? columns.get(0).size()
                : pairs.get(pairs.size() - 1).size();
    }

    public long bytes() {
        return Stream.concat(columns.stream(), pairs.stream())
                .mapToLong(ColumnTable::bytes)
                .sum();
    }

    private int[] number(List<Vector> keys, int size, boolean add) {
        List<Vector> parts = KeyParts.of(keys);
        int[] ids = null;
        for (int i = 0; i < parts.size(); i++) {
            Vector part = parts.get(i);
            if (i == columns.size()) {
                columns.add(part instanceof LongVector ? new LongTable() : new BytesTable());
                if (i > 0) {
                    pairs.add(new LongTable());
                }
            }
            int[] next = columns.get(i).number(part, add);
            if (ids != null) {
                long[] both = new long[size];
                for (int row = 0; row < size; row++) {
                    both[row] = (long) ids[row] << 32 | Integer.toUnsignedLong(next[row]);
                }
                next = pairs.get(i - 1).number(new LongVector(size, both, null), add);
            }
            ids = next;
        }
        return ids == null ? new int[size] : ids;
    }
}
