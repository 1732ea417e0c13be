package dev.schemas.fuzz;

import dev.schemas.batch.Batch;
import dev.schemas.batch.Rejects;
import dev.schemas.error.StorageException;
import dev.schemas.io.Chunk;
import dev.schemas.io.MemoryBudget;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.Source;
import dev.schemas.io.Split;
import dev.schemas.io.SplitReader;
import dev.schemas.io.TaskContext;
import dev.schemas.type.RowType;
import dev.schemas.vector.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Reads a source on this thread, with no engine, and goes on past bad rows as a job with a reject sink does. */
public final class Rows {
    /** A sound Parquet file of a hundred bytes can hold billions of nulls. */
    private static final int ENOUGH = 10_000;

    private Rows() {}

    /** Returns the values of the first rows, each row as an array. */
    public static List<Object[]> of(Source source, ScanRequest request) {
        List<Object[]> rows = new ArrayList<>();
        List<Object> bad = new ArrayList<>();
        Rejects rejects = (ordinal, row) -> {
            Verdict.checkCauses(row.cause());
            bad.add(row.message());
        };
        try {
            for (Split split : source.plan(request).splits()) {
                try (SplitReader reader = split.open(new OneThread())) {
                    for (Chunk chunk; (chunk = reader.next()) != null; ) {
                        for (Batch batch; (batch = chunk.next(rejects)) != null; ) {
                            add(request.rowType(), batch, rows);
                            if (rows.size() + bad.size() >= ENOUGH) {
                                return rows;
                            }
                        }
                    }
                }
            }
        } catch (IOException e) {
            throw StorageException.at(source.name(), e);
        }
        return rows;
    }

    /** Reads the columns of a type, or with null those that the source finds. */
    public static List<Object[]> of(Source source, RowType declared) {
        return of(source, ScanRequest.all(declared != null ? declared : discover(source)));
    }

    public static RowType discover(Source source) {
        try {
            return source.discover();
        } catch (IOException e) {
            throw StorageException.at(source.name(), e);
        }
    }

    private static void add(RowType type, Batch batch, List<Object[]> rows) {
        for (int row = 0; row < batch.size(); row++) {
            Object[] values = new Object[type.size()];
            for (int i = 0; i < values.length; i++) {
                values[i] = Values.get(type.field(i).type(), batch.columns().get(i), row);
            }
            rows.add(values);
        }
    }

    private static final class OneThread implements TaskContext {
        private final MemoryBudget memory = new MemoryBudget(64 << 20);

        @Override
        public int threads() {
            return 1;
        }

        @Override
        public MemoryBudget memory() {
            return memory;
        }

        @Override
        public <T> Supplier<T> fork(Supplier<T> work) {
            T result = work.get();
            return () -> result;
        }

        @Override
        public void countSkippedLines(long lines) {}
    }
}
