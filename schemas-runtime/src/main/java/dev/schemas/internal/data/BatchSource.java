package dev.schemas.internal.data;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchCodec;
import dev.schemas.io.Chunk;
import dev.schemas.io.Scan;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.SplitReader;
import dev.schemas.io.TaskContext;
import dev.schemas.type.RowType;
import dev.schemas.vector.ConstantVector;
import java.io.Serializable;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Reads batches that are held in memory. It is serialized in their binary form. */
public final class BatchSource implements MemorySource {
    private static final int BATCHES_PER_CHUNK = 4;

    private final RowType rowType;
    private final transient List<Batch> batches;

    public BatchSource(RowType rowType, List<Batch> batches) {
        this.rowType = rowType;
        this.batches = List.copyOf(batches);
    }

    @Override
    public String name() {
        return "a table";
    }

    @Override
    public RowType rowType() {
        return rowType;
    }

    @Override
    public Scan plan(ScanRequest request) {
        List<Batch> pruned = request.used().size() == rowType.size()
                ? batches
                : batches.stream()
                        .map(batch -> batch.withColumns(IntStream.range(0, rowType.size())
                                .mapToObj(i -> request.used().contains(i)
                                        ? batch.column(i)
                                        : ConstantVector.nulls(rowType.field(i).type(), batch.size()))
                                .toList()))
                        .toList();
        return new Scan(List.of(new BatchSource(rowType, pruned)), List.of(), List.of());
    }

    @Override
    public SplitReader open(TaskContext context) {
        AtomicInteger next = new AtomicInteger();
        return MemorySource.reader(() -> {
            int from = next.getAndAdd(BATCHES_PER_CHUNK);
            return from >= batches.size()
                    ? null
                    : Chunk.of(batches.subList(from, Math.min(batches.size(), from + BATCHES_PER_CHUNK))
                            .iterator());
        });
    }

    private Object writeReplace() {
        return new Encoded(rowType, batches.stream().map(BatchCodec::encode).toList());
    }

    private record Encoded(RowType rowType, List<byte[]> batches) implements Serializable {
        private Object readResolve() {
            return new BatchSource(
                    rowType,
                    batches.stream()
                            .map(bytes -> BatchCodec.decode(rowType, bytes))
                            .toList());
        }
    }
}
