package dev.schemas.testing;

import dev.schemas.batch.Batch;
import dev.schemas.batch.Origins;
import dev.schemas.batch.Rejects;
import dev.schemas.io.BatchWriter;
import dev.schemas.io.Chunk;
import dev.schemas.io.MemoryBudget;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.Sink;
import dev.schemas.io.SinkWriter;
import dev.schemas.io.Source;
import dev.schemas.io.Split;
import dev.schemas.io.SplitReader;
import dev.schemas.io.Staging;
import dev.schemas.io.TaskContext;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Type;
import dev.schemas.vector.StructVector;
import dev.schemas.vector.Values;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.function.Supplier;

/** Drives a source or a sink through its interfaces. A row is a map from column names, as {@link Values} has it. */
public final class Driver {
    private Driver() {}

    /** Lends one thread, or those of the common pool. */
    public record Context(int threads, MemoryBudget memory) implements TaskContext {
        public static Context of(int threads) {
            return new Context(threads, new MemoryBudget(512 << 20));
        }

        @Override
        public <T> Supplier<T> fork(Supplier<T> work) {
            ForkJoinTask<T> task = ForkJoinTask.adapt(work::get);
            if (threads == 1) {
                return task::invoke;
            }
            ForkJoinPool.commonPool().execute(task);
            return task::join;
        }

        @Override
        public void countSkippedLines(long lines) {}
    }

    public static Map<String, Object> row(Object... namesAndValues) {
        Map<String, Object> row = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            row.put((String) namesAndValues[i], namesAndValues[i + 1]);
        }
        return row;
    }

    public static Batch batch(RowType type, List<?> rows) {
        return new Batch(rows.size(), Values.toVector(type, rows).asStructs().children(), Origins.rows("test", 1));
    }

    public static List<Batch> batches(RowType type, List<?> rows, int batchRows) {
        List<Batch> batches = new ArrayList<>();
        for (int from = 0; from < rows.size(); from += batchRows) {
            batches.add(batch(type, rows.subList(from, Math.min(rows.size(), from + batchRows))));
        }
        return batches;
    }

    public static void write(Sink sink, RowType type, List<?> rows) throws IOException {
        write(sink, type, batches(type, rows, 1000), Context.of(2));
    }

    /** Writes one column named {@code v}. */
    public static void writeColumn(Sink sink, Type type, List<?> values) throws IOException {
        write(
                sink,
                RowType.of(Field.optional("v", type)),
                values.stream().map(value -> row("v", value)).toList());
    }

    public static void write(Sink sink, RowType type, List<Batch> batches, TaskContext context) throws IOException {
        sink.check(type);
        Staging staging = sink.begin(type);
        try (SinkWriter<?> writer = staging.open(0, context)) {
            for (Batch batch : batches) {
                append(writer, batch);
            }
            staging.commit(List.of(writer.finish()));
        } catch (RuntimeException e) {
            staging.abort();
            throw e;
        }
    }

    public static <P> void append(BatchWriter<P> writer, Batch batch) throws IOException {
        writer.append(writer.prepare(batch));
    }

    public static List<Object> read(Source source) throws IOException {
        return read(source, source.discover());
    }

    public static List<Object> read(Source source, RowType type) throws IOException {
        return read(source, ScanRequest.all(type), Rejects.THROW);
    }

    public static List<Object> readColumn(Source source, Field field) throws IOException {
        return read(source, RowType.of(field)).stream()
                .<Object>map(row -> ((Map<?, ?>) row).get(field.column()))
                .toList();
    }

    /** Reads the column named {@code v}. */
    public static List<Object> readColumn(Source source, Type type) throws IOException {
        return readColumn(source, Field.optional("v", type));
    }

    public static List<Object> read(Source source, ScanRequest request, Rejects rejects) throws IOException {
        List<Object> rows = new ArrayList<>();
        for (Batch batch : readBatches(source, request, rejects)) {
            rows.addAll(Values.toList(request.rowType(), new StructVector(batch.size(), batch.columns(), null)));
        }
        return rows;
    }

    /** Decodes the chunks of each split from the last to the first, since none may depend on another. */
    public static List<Batch> readBatches(Source source, ScanRequest request, Rejects rejects) throws IOException {
        List<Batch> batches = new ArrayList<>();
        for (Split split : source.plan(request).splits()) {
            try (SplitReader reader = split.open(Context.of(2))) {
                Deque<Chunk> chunks = new ArrayDeque<>();
                for (Chunk chunk; (chunk = reader.next()) != null; ) {
                    chunks.push(chunk);
                }
                int start = batches.size();
                for (Chunk chunk : chunks) {
                    int at = start;
                    for (Batch batch; (batch = chunk.next(rejects)) != null; ) {
                        batches.add(at++, batch);
                    }
                }
            }
        }
        return batches;
    }

    @SuppressWarnings("unchecked")
    public static <T> T serialized(T value) throws IOException, ClassNotFoundException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        }
        return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }
}
