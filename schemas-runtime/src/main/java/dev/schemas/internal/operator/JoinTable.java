package dev.schemas.internal.operator;

import dev.schemas.batch.Batch;
import dev.schemas.internal.key.Buckets;
import dev.schemas.internal.key.KeyTable;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.DictionaryVector;
import dev.schemas.vector.Vector;
import java.util.List;

/** The right input of a join, held in memory and listed by key. Safe on many threads. */
final class JoinTable {
    private final Batch rows;
    private final KeyTable keys = new KeyTable();
    private final Buckets byKey;
    private final boolean numberedByRow;
    private final RowBytes weights;

    /** Takes a batch whose columns from {@code width} on are the keys. */
    JoinTable(Batch all, int width) {
        rows = all.withColumns(all.columns().subList(0, width));
        List<Vector> keyColumns = all.columns().subList(width, all.columns().size());
        int[] ids = withoutNulls(keys.add(keyColumns, all.size()), keyColumns);
        keys.seal();
        byKey = Buckets.of(ids, all.size(), keys.size());
        numberedByRow = keys.size() == all.size();
        weights = new RowBytes(rows.columns());
    }

    Batch rows() {
        return rows;
    }

    RowBytes weights() {
        return weights;
    }

    /** Returns the rows of each key. */
    Buckets byKey() {
        return byKey;
    }

    /** Tells whether the keys are distinct, so that a key's number is its row. */
    boolean isNumberedByRow() {
        return numberedByRow;
    }

    /** Returns the number of each row's key, or -1 if no row here has it. */
    int[] find(List<Vector> keyColumns, int size) {
        return withoutNulls(keys.find(keyColumns, size), keyColumns);
    }

    /** Returns a column at some rows, or null at -1. Text is not copied. */
    Vector gather(int column, int[] picks, int count) {
        return rows.column(column) instanceof BytesVector text
                ? DictionaryVector.picking(text, picks, count)
                : rows.column(column).gather(picks, count);
    }

    private static int[] withoutNulls(int[] ids, List<Vector> keyColumns) {
        for (Vector key : keyColumns) {
            boolean[] nulls = key.nulls();
            for (int row = 0; nulls != null && row < ids.length; row++) {
                ids[row] = nulls[row] ? -1 : ids[row];
            }
        }
        return ids;
    }
}
