package dev.schemas.dataset;

import dev.schemas.batch.Batch;
import dev.schemas.batch.Origins;
import dev.schemas.type.RowType;
import dev.schemas.vector.VectorBuilder;
import java.util.List;

/** Gathers the few rows that each batch has for one partition, until they make a batch of their own. */
final class PendingRows {
    /** About what an empty builder takes, so that many small partitions are counted too. */
    private static final int BYTES_PER_COLUMN = 160;

    private final List<VectorBuilder> columns;
    private int size;
    private long bytes;

    PendingRows(RowType type) {
        columns = type.fields().stream()
                .map(field -> VectorBuilder.of(field.type(), 4))
                .toList();
    }

    /** Adds rows of a batch whose rows average {@code rowBytes}, and returns by how much {@link #bytes} grew. */
    long add(Batch batch, int from, int to, long rowBytes) {
        for (int i = 0; i < columns.size(); i++) {
            columns.get(i).appendRange(batch.column(i), from, to);
        }
        long more = (to - from) * rowBytes + (size == 0 ? (long) BYTES_PER_COLUMN * columns.size() : 0);
        size += to - from;
        bytes += more;
        return more;
    }

    long bytes() {
        return bytes;
    }

    boolean isFull() {
        return size >= Batch.TARGET_ROWS || bytes >= Batch.TARGET_BYTES;
    }

    Batch build(Origins origins) {
        return new Batch(size, columns.stream().map(VectorBuilder::build).toList(), origins);
    }
}
