package dev.schemas.flow;

import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchFaults;
import dev.schemas.batch.Origins;
import dev.schemas.batch.Rejects;
import dev.schemas.bind.Binding;
import dev.schemas.io.Chunk;
import dev.schemas.io.Receipt;
import dev.schemas.io.Scan;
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
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.DictionaryVector;
import dev.schemas.vector.Selections;
import dev.schemas.vector.Values;
import dev.schemas.vector.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Small row types and flows, and a source that cuts its rows as awkwardly as a test likes. */
final class Fixtures {
    private Fixtures() {}

    /** Makes a row type from pairs of a name and a type; a name that ends in {@code ?} is optional. */
    static RowType type(Object... namesAndTypes) {
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < namesAndTypes.length; i += 2) {
            String name = (String) namesAndTypes[i];
            fields.add(Field.required(name.replace("?", ""), (Type) namesAndTypes[i + 1])
                    .withNullable(name.endsWith("?")));
        }
        return new RowType(fields);
    }

    static List<Object> row(Object... values) {
        return Arrays.asList(values);
    }

    static Map<String, Object> struct(Object... namesAndValues) {
        Map<String, Object> struct = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            struct.put((String) namesAndValues[i], namesAndValues[i + 1]);
        }
        return struct;
    }

    static Flow<Row> flow(RowType type, List<?>... rows) {
        return Flow.of(
                type,
                Arrays.stream(rows)
                        .map(values -> Row.of(type, values.toArray()))
                        .toList());
    }

    static List<List<Object>> rows(Flow<Row> flow) {
        return flow.toList().stream().map(Row::values).toList();
    }

    static List<Object> column(Flow<Row> flow, String name) {
        return flow.toList().stream().map(row -> row.get(name)).toList();
    }

    /** Returns the numbers from 0 as the field {@code n}, in batches of a size. */
    static Cut numbers(int count, int batchSize) {
        return new Cut(
                type("n", Scalar.INT64),
                LongStream.range(0, count).mapToObj(Fixtures::row).toList(),
                batchSize);
    }

    /** Gives rows in small batches, in two splits, with every other batch's text as a dictionary. Rows are lines from 1. */
    static final class Cut implements Source {
        final AtomicInteger opened = new AtomicInteger();
        final AtomicInteger closed = new AtomicInteger();
        final AtomicInteger chunks = new AtomicInteger();
        final List<ScanRequest> requests = new ArrayList<>();
        private final RowType stored;
        private final List<List<Object>> rows;
        private final int batchSize;

        Cut(RowType stored, List<List<Object>> rows, int batchSize) {
            this.stored = stored;
            this.rows = rows;
            this.batchSize = batchSize;
        }

        Flow<Row> flow() {
            return Flow.read(this);
        }

        @Override
        public String name() {
            return "cut";
        }

        @Override
        public RowType discover() {
            return stored;
        }

        @Override
        public Scan plan(ScanRequest request) {
            requests.add(request);
            Binding binding = Binding.of(name(), stored, request);
            int half = rows.size() / 2;
            return new Scan(
                    List.of(new Part(binding, 0, half), new Part(binding, half, rows.size())),
                    binding.ignoredColumns(),
                    binding.absentFields());
        }

        private Batch batch(Binding binding, int from, int to, Rejects rejects) {
            List<Vector> columns = binding.storedColumns().stream()
                    .map(i -> {
                        Vector values = Values.toVector(
                                stored.field(i).type(),
                                rows.subList(from, to).stream()
                                        .map(row -> row.get(i))
                                        .toList());
                        return values instanceof BytesVector text && from / batchSize % 2 == 1
                                ? DictionaryVector.picking(text, Selections.range(0, to - from), to - from)
                                : values;
                    })
                    .toList();
            Origins origins = Origins.lines(name(), from + 1L);
            return binding.apply(new Batch(to - from, columns, origins), new BatchFaults(origins), rejects);
        }

        private final class Part implements Split {
            private final Binding binding;
            private final int start;
            private final int end;

            Part(Binding binding, int start, int end) {
                this.binding = binding;
                this.start = start;
                this.end = end;
            }

            @Override
            public String name() {
                return "cut";
            }

            @Override
            public SplitReader open(TaskContext context) {
                opened.incrementAndGet();
                return new SplitReader() {
                    private int next = start;

                    @Override
                    public Chunk next() {
                        int from = next;
                        int to = Math.min(end, from + batchSize);
                        next = to;
                        chunks.incrementAndGet();
                        return from == to ? null : Chunk.of(rejects -> batch(binding, from, to, rejects));
                    }

                    @Override
                    public void close() {
                        closed.incrementAndGet();
                    }
                };
            }
        }
    }

    /** Keeps what is committed to it, and notes each call. */
    static final class Memory implements Sink {
        final List<String> calls = new CopyOnWriteArrayList<>();
        List<List<Object>> committed;
        boolean failsToCommit;
        private final String name;

        Memory(String name) {
            this.name = name;
        }

        @Override
        public String name() {
            return name;
        }

        @Override
        public void check(RowType rowType) {}

        @Override
        public Staging begin(RowType type) {
            List<List<Object>> staged = new ArrayList<>();
            return new Staging() {
                @Override
                public SinkWriter<?> open(int task, TaskContext context) {
                    return new SinkWriter<Batch>() {
                        @Override
                        public Batch prepare(Batch batch) {
                            return batch;
                        }

                        @Override
                        public void append(Batch batch) {
                            for (int row = 0; row < batch.size(); row++) {
                                int at = row;
                                staged.add(IntStream.range(0, type.size())
                                        .mapToObj(i -> Values.get(type.field(i).type(), batch.column(i), at))
                                        .toList());
                            }
                        }

                        @Override
                        public Receipt finish() {
                            calls.add("finish");
                            return new Receipt(List.of());
                        }

                        @Override
                        public void close() {
                            calls.add("close");
                        }
                    };
                }

                @Override
                public void commit(List<Receipt> receipts) throws IOException {
                    if (failsToCommit) {
                        throw new IOException("the disk is full");
                    }
                    calls.add("commit");
                    committed = staged;
                }

                @Override
                public void abort() {
                    calls.add("abort");
                }
            };
        }
    }
}
