package dev.schemas.internal.data;

import dev.schemas.batch.Origins;
import dev.schemas.io.Scan;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.SplitReader;
import dev.schemas.io.TaskContext;
import dev.schemas.type.RowType;
import java.util.Iterator;
import java.util.List;
import java.util.RandomAccess;
import java.util.concurrent.atomic.AtomicInteger;

/** Reads a user's objects, anew for each job. It is serializable if they are. */
public record ObjectSource<T>(Shape<T> shape, Iterable<? extends T> objects) implements MemorySource {
    @Override
    public String name() {
        return "the given records";
    }

    @Override
    public RowType rowType() {
        return shape.rowType();
    }

    @Override
    public Scan plan(ScanRequest request) {
        return new Scan(List.of(this), List.of(), List.of());
    }

    @Override
    public SplitReader open(TaskContext context) {
        if (objects instanceof List<? extends T> list && list instanceof RandomAccess) {
            AtomicInteger next = new AtomicInteger();
            return MemorySource.reader(() -> {
                int from = next.get();
                int to = from + Math.min(shape.batchRows(), list.size() - from);
                next.set(to);
                return from == to
                        ? null
                        : ObjectBuffer.encoding(shape, list.subList(from, to), Origins.rows(name(), from + 1L));
            });
        }
        Iterator<? extends T> iterator = objects.iterator();
        ObjectBuffer<T> buffer = new ObjectBuffer<>(shape, name());
        return MemorySource.reader(() -> {
            while (!buffer.isFull() && iterator.hasNext()) {
                buffer.add(iterator.next());
            }
            return buffer.isEmpty() ? null : buffer.take();
        });
    }
}
