package dev.schemas.internal.data;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchFaults;
import dev.schemas.batch.Origins;
import dev.schemas.io.Chunk;
import dev.schemas.vector.Vector;
import java.util.ArrayList;
import java.util.List;

/**
 * Gathers objects that come one at a time into batches. Of one that could still change a snapshot is kept, so that the
 * caller may reuse its arrays and lists. They are taken apart by whichever thread decodes the chunk.
 */
public final class ObjectBuffer<T> {
    /** A guess at a batch's size may be this many times the target, since a row alone takes more room than among others. */
    private static final int SLACK = 8;

    private final Shape<T> shape;
    private final String source;

    private List<T> objects = new ArrayList<>();
    private long first = 1;
    private long bytes;
    private long sampledBytes;

    public ObjectBuffer(Shape<T> shape, String source) {
        this.shape = shape;
        this.source = source;
    }

    @SuppressWarnings("unchecked") // Only the codec sees the list, and it takes a snapshot for its record.
    public void add(T object) {
        int row = objects.size();
        objects.add(object == null ? object : (T) shape.codec().snapshot(object, more -> bytes += more));
        if (row == 0 || row == 32 || row == 1024) {
            sampledBytes =
                    shape.codec().encode(objects.subList(row, row + 1), (at, column, value, rule, cause) -> {}).stream()
                            .mapToLong(Vector::bytes)
                            .sum();
        }
        bytes += sampledBytes / SLACK;
    }

    public boolean isEmpty() {
        return objects.isEmpty();
    }

    public boolean isFull() {
        return objects.size() >= shape.batchRows() || bytes >= Batch.TARGET_BYTES;
    }

    /** Returns what was added as a chunk of one batch, and starts anew. */
    public Chunk take() {
        Chunk chunk = encoding(shape, objects, Origins.rows(source, first));
        first += objects.size();
        bytes = 0;
        objects = new ArrayList<>(objects.size());
        return chunk;
    }

    static <T> Chunk encoding(Shape<T> shape, List<? extends T> objects, Origins origins) {
        return Chunk.of(rejects -> {
            BatchFaults faults = new BatchFaults(origins);
            return faults.dropFrom(new Batch(objects.size(), shape.encode(objects, faults), origins), rejects);
        });
    }
}
