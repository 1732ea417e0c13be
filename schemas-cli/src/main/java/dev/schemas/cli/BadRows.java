package dev.schemas.cli;

import static java.util.Objects.requireNonNull;

import dev.schemas.batch.Batch;
import dev.schemas.error.BadRow;
import dev.schemas.error.Messages;
import dev.schemas.error.Origin;
import dev.schemas.io.Receipt;
import dev.schemas.io.Sink;
import dev.schemas.io.SinkWriter;
import dev.schemas.io.Staging;
import dev.schemas.io.TaskContext;
import dev.schemas.type.RowType;
import dev.schemas.vector.Values;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A reject sink that counts the bad rows and lists the first, on their way to another sink. */
final class BadRows implements Sink {
    private static final int MOST_COLUMNS = 1000;

    private final Sink next;
    private final long listed;
    private final transient Consumer<String> listener;
    private final Map<String, Long> byColumn = new LinkedHashMap<>();
    private long count;

    BadRows(Sink next, long listed, Consumer<String> listener) {
        this.next = next;
        this.listed = listed;
        this.listener = listener;
    }

    long count() {
        return count;
    }

    /** Says how many rows each column is to blame for, the worst first. */
    String byColumn() {
        return Messages.list(byColumn.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .map(entry -> String.format(Locale.ROOT, "%,d %s", entry.getValue(), entry.getKey()))
                .toList());
    }

    @Override
    public String name() {
        return "the list of bad rows";
    }

    @Override
    public void check(RowType rowType) throws IOException {
        next.check(rowType);
    }

    @Override
    public Staging begin(RowType rowType) throws IOException {
        Staging staging = next.begin(rowType);
        return new Staging() {
            @Override
            public SinkWriter<?> open(int task, TaskContext context) throws IOException {
                return new Writer<>(rowType, staging.open(task, context));
            }

            @Override
            public void commit(List<Receipt> receipts) throws IOException {
                staging.commit(receipts);
            }

            @Override
            public void abort() throws IOException {
                staging.abort();
            }
        };
    }

    private final class Writer<P> implements SinkWriter<Batch> {
        private final RowType rowType;
        private final List<String> columns;
        private final SinkWriter<P> out;

        Writer(RowType rowType, SinkWriter<P> out) {
            this.rowType = rowType;
            this.columns = rowType.columns();
            this.out = out;
        }

        @Override
        public Batch prepare(Batch batch) {
            return batch;
        }

        @Override
        public void append(Batch batch) throws IOException {
            for (int row = 0; row < batch.size(); row++) {
                String column = cell(batch, "field", row);
                String place = column == null ? "as a whole" : "in " + Messages.quote(column);
                // The path of a field may hold a map's keys, of which there is no end.
                byColumn.merge(
                        byColumn.size() < MOST_COLUMNS || byColumn.containsKey(place) ? place : "elsewhere",
                        1L,
                        Long::sum);
                if (count++ < listed) {
                    String rule = requireNonNull(cell(batch, "rule", row));
                    listener.accept(new BadRow(origin(batch, row), column, cell(batch, "value", row), rule, null, null)
                            .message());
                }
            }
            out.append(out.prepare(batch));
        }

        private Origin origin(Batch batch, int row) {
            String line = cell(batch, "line", row);
            return new Origin(
                    requireNonNull(cell(batch, "source", row)),
                    line != null ? Origin.Unit.LINE : Origin.Unit.ROW,
                    Long.parseLong(line != null ? line : requireNonNull(cell(batch, "row", row))));
        }

        private @Nullable String cell(Batch batch, String column, int row) {
            int index = columns.indexOf(column);
            Object value = Values.get(rowType.field(index).type(), batch.column(index), row);
            return value == null ? null : value.toString();
        }

        @Override
        public Receipt finish() throws IOException {
            return out.finish();
        }

        @Override
        public void close() throws IOException {
            out.close();
        }
    }
}
