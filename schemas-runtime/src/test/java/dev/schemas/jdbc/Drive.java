package dev.schemas.jdbc;

import dev.schemas.batch.Batch;
import dev.schemas.batch.Origins;
import dev.schemas.batch.Rejects;
import dev.schemas.io.Chunk;
import dev.schemas.io.MemoryBudget;
import dev.schemas.io.Receipt;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.Sink;
import dev.schemas.io.SinkWriter;
import dev.schemas.io.Source;
import dev.schemas.io.Split;
import dev.schemas.io.SplitReader;
import dev.schemas.io.Staging;
import dev.schemas.io.TaskContext;
import dev.schemas.type.RowType;
import dev.schemas.vector.Values;
import dev.schemas.vector.Vector;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Moves rows through a source or a sink as an engine would, but on one thread. */
final class Drive {
    static final TaskContext CONTEXT = new TaskContext() {
        @Override
        public int threads() {
            return 1;
        }

        @Override
        public MemoryBudget memory() {
            return new MemoryBudget(Long.MAX_VALUE);
        }

        @Override
        public <T> Supplier<T> fork(Supplier<T> work) {
            return work;
        }

        @Override
        public void countSkippedLines(long lines) {}
    };

    private Drive() {}

    static List<Object> row(Object... values) {
        return Arrays.asList(values);
    }

    /** The rows come from the lines of in.csv, counted from 1. */
    static void write(Sink sink, RowType type, List<List<Object>> rows) throws IOException {
        write(sink, type, rows, () -> {});
    }

    static void write(Sink sink, RowType type, List<List<Object>> rows, Runnable afterEachBatch) throws IOException {
        sink.check(type);
        Staging staging = sink.begin(type);
        try {
            Receipt receipt;
            try (SinkWriter<?> writer = staging.open(0, CONTEXT)) {
                for (int from = 0; from < rows.size(); from += 1000) {
                    append(writer, batch(type, rows.subList(from, Math.min(rows.size(), from + 1000)), from + 1));
                    afterEachBatch.run();
                }
                receipt = writer.finish();
            }
            staging.commit(List.of(receipt));
        } catch (RuntimeException e) {
            staging.abort();
            throw e;
        }
    }

    private static <P> void append(SinkWriter<P> writer, Batch batch) throws IOException {
        writer.append(writer.prepare(batch));
    }

    private static Batch batch(RowType type, List<List<Object>> rows, int firstLine) {
        List<Vector> columns = IntStream.range(0, type.size())
                .mapToObj(i -> Values.toVector(
                        type.field(i).type(),
                        rows.stream().map(row -> row.get(i)).toList()))
                .toList();
        return new Batch(rows.size(), columns, Origins.lines("in.csv", firstLine));
    }

    static List<List<Object>> read(Source source, RowType type) throws IOException {
        return read(source, ScanRequest.all(type), Rejects.THROW);
    }

    static List<List<Object>> read(Source source, ScanRequest request, Rejects rejects) throws IOException {
        List<List<Object>> rows = new ArrayList<>();
        for (Split split : source.plan(request).splits()) {
            try (SplitReader reader = split.open(CONTEXT)) {
                for (Chunk chunk = reader.next(); chunk != null; chunk = reader.next()) {
                    Batch batch = chunk.next(rejects);
                    for (int row = 0; row < batch.size(); row++) {
                        List<Object> values = new ArrayList<>();
                        for (int i = 0; i < request.rowType().size(); i++) {
                            values.add(Values.get(request.rowType().field(i).type(), batch.column(i), row));
                        }
                        rows.add(values);
                    }
                }
            }
        }
        return rows;
    }

    /** Makes binary values comparable, at any depth. */
    static Object comparable(Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(Drive::comparable).toList();
        }
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(entry -> row(comparable(entry.getKey()), comparable(entry.getValue())))
                    .toList();
        }
        return value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value;
    }
}
