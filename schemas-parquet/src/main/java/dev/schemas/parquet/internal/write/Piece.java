package dev.schemas.parquet.internal.write;

import org.jspecify.annotations.Nullable;

/**
 * One column of one batch.
 *
 * @param repetitions null if the column is in no list
 * @param definitions null if every entry is a value
 */
record Piece(int rows, int entries, int @Nullable [] repetitions, int @Nullable [] definitions, Dense values) {
    private static final int OVERHEAD = 200;

    long heapBytes() {
        long levels = (repetitions == null ? 0 : 4L * entries) + (definitions == null ? 0 : 4L * entries);
        return OVERHEAD + levels + (values instanceof Dense.Bytes bytes ? bytes.length() + 4L * entries : 8L * entries);
    }
}
