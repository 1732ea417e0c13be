package dev.schemas.internal.data;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchFaults;
import dev.schemas.batch.Origins;
import dev.schemas.io.Chunk;
import dev.schemas.vector.Vector;
import dev.schemas.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Gathers objects that come one at a time into batches. One that could still change is taken apart at once, so that
 * the caller may reuse its arrays and lists; the others are left for whichever thread decodes the chunk.
 */
public final class ObjectBuffer<T> {
    /** A guess at a batch's size may be this many times the target, since a row alone takes more room than among others. */
    private static final int SLACK = 8;

    private final Shape<T> shape;
    private final String source;
    private final boolean mutable;
    private List<T> objects = new ArrayList<>();
    private List<VectorBuilder> builders = List.of();
    private BatchFaults faults;
    private long first = 1;
    private int size;
    private long bytes;
    private long sampledBytes;

    public ObjectBuffer(Shape<T> shape, String source) {
        this.shape = shape;
        this.source = source;
        this.mutable = shape.isMutable();
        this.faults = new BatchFaults(Origins.rows(source, first));
    }

    public void add(T object) {
        int row = size++;
        if (!mutable) {
            objects.add(object);
            if (row == 0 || row == 32 || row == 1024) {
                sampledBytes =
                        shape
                                .codec()
                                .encode(Collections.singletonList(object), (at, column, value, rule, cause) -> {})
                                .stream()
                                .mapToLong(Vector::bytes)
                                .sum();
            }
            bytes += sampledBytes / SLACK;
            return;
        }
        if (row == 0) {
            builders = shape.rowType().fields().stream()
                    .map(field -> VectorBuilder.of(field.type(), 16))
                    .toList();
        }
        List<Vector> columns = shape.encode(Collections.singletonList(object), faults.through(only -> row));
        for (int i = 0; i < columns.size(); i++) {
            builders.get(i).appendRange(columns.get(i), 0, 1);
            bytes += columns.get(i).bytes();
        }
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public boolean isFull() {
        return size >= shape.batchRows() || bytes >= Batch.TARGET_BYTES;
    }

    /** Returns what was added as a chunk of one batch, and starts anew. */
    public Chunk take() {
        Origins origins = Origins.rows(source, first);
        Chunk chunk = mutable
                ? encoded(
                        new Batch(
                                size,
                                builders.stream().map(VectorBuilder::build).toList(),
                                origins),
                        faults)
                : encoding(shape, objects, origins);
        first += size;
        size = 0;
        bytes = 0;
        objects = new ArrayList<>(objects.size());
        faults = new BatchFaults(Origins.rows(source, first));
        return chunk;
    }

    private static Chunk encoded(Batch batch, BatchFaults faults) {
        return Chunk.of(rejects -> faults.dropFrom(batch, rejects));
    }

    static <T> Chunk encoding(Shape<T> shape, List<? extends T> objects, Origins origins) {
        return Chunk.of(rejects -> {
            BatchFaults faults = new BatchFaults(origins);
            return faults.dropFrom(new Batch(objects.size(), shape.encode(objects, faults), origins), rejects);
        });
    }
}
