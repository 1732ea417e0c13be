package dev.schemas.internal.operator;

import dev.schemas.batch.Batch;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.ConstantVector;
import dev.schemas.vector.DictionaryVector;
import dev.schemas.vector.DoubleVector;
import dev.schemas.vector.ListVector;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.MapVector;
import dev.schemas.vector.StructVector;
import dev.schemas.vector.Vector;
import java.util.List;

/** Weighs single rows, for steps that repeat them: a few long texts or lists must not make one huge batch. */
final class RowBytes {
    /** Any batch of rows up to this size is small enough. */
    private static final int NEGLIGIBLE = 4 * Batch.TARGET_BYTES / Batch.TARGET_ROWS;

    private final List<Vector> weighed;

    RowBytes(List<Vector> columns) {
        List<Vector> varying = columns.stream()
                .filter(column -> !(column instanceof LongVector || column instanceof DoubleVector)
                        && !(column instanceof ConstantVector && column.isNull(0)))
                .toList();
        weighed = varying.stream().mapToLong(RowBytes::largest).sum() > NEGLIGIBLE ? varying : List.of();
    }

    boolean isNegligible() {
        return weighed.isEmpty();
    }

    /** Returns about how many bytes a row has; 0 for the row -1, and where no row is large. */
    long of(int row) {
        long bytes = 0;
        for (int i = 0; row >= 0 && i < weighed.size(); i++) {
            bytes += of(weighed.get(i), row, row + 1);
        }
        return bytes;
    }

    private static long largest(Vector column) {
        long largest = 0;
        for (int row = 0; row < column.size(); row++) {
            largest = Math.max(largest, of(column, row, row + 1));
        }
        return largest;
    }

    private static long of(Vector column, int from, int to) {
        long count = (long) to - from;
        if (column instanceof BytesVector bytes) {
            return 4 * count + bytes.offsets()[to] - bytes.offsets()[from];
        } else if (column instanceof DictionaryVector encoded) {
            long bytes = 4 * count;
            for (int row = from; row < to; row++) {
                bytes += encoded.isNull(row) ? 0 : encoded.dictionary().length(encoded.ids()[row]);
            }
            return bytes;
        } else if (column instanceof ListVector lists) {
            return 4 * count + of(lists.elements(), lists.offsets()[from], lists.offsets()[to]);
        } else if (column instanceof MapVector maps) {
            return of(maps.entries(), from, to);
        } else if (column instanceof StructVector structs) {
            return structs.children().stream()
                    .mapToLong(child -> of(child, from, to))
                    .sum();
        }
        return count * (column instanceof ConstantVector constant ? of(constant.value(), 0, 1) : 8);
    }
}
