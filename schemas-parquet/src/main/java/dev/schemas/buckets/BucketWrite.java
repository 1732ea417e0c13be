package dev.schemas.buckets;

import dev.schemas.batch.Batch;
import dev.schemas.io.Receipt;
import dev.schemas.io.SinkWriter;
import dev.schemas.io.Staging;
import dev.schemas.io.TaskContext;
import dev.schemas.io.TaskWriters;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Trait;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** A write to a dataset that is partitioned by each row's bucket, followed by its manifest. */
record BucketWrite(Folder folder, int count, RowType rowType, List<Integer> keys, Staging dataset, Closeable lock)
        implements Staging {
    @Override
    public SinkWriter<?> open(int task, TaskContext context) throws IOException {
        return bucketing(dataset.open(task, context), rowType, keys, count);
    }

    @Override
    public Optional<TaskWriters> share(TaskContext job) throws IOException {
        return dataset.share(job).map(files -> new Writers(files, rowType, keys, count));
    }

    private record Writers(TaskWriters files, RowType rowType, List<Integer> keys, int count) implements TaskWriters {
        @Override
        public SinkWriter<?> open(int task, TaskContext context) throws IOException {
            return bucketing(files.open(task, context), rowType, keys, count);
        }
    }

    /** Until the new manifest is in place the old one lists other files, so no reader trusts it. */
    @Override
    public void commit(List<Receipt> receipts) throws IOException {
        dataset.commit(receipts);
        new Manifest(
                        KeyHash.NAME,
                        count,
                        KeyColumns.names(rowType, keys),
                        rowType.map(BucketWrite::asStored),
                        List.copyOf(folder.files().keySet()))
                .write(folder.storage(), folder.path(Manifest.FILE));
        lock.close();
    }

    @Override
    public void abort() throws IOException {
        try (lock) {
            dataset.abort();
        }
    }

    /** Defaults and constraints have done their work, and must not act again when the buckets are read. */
    private static Field asStored(Field field) {
        List<Trait> traits = field.traits().stream()
                .filter(trait -> trait instanceof Trait.Sensitive || trait instanceof Trait.Format)
                .toList();
        return new Field(field.name(), field.column(), field.type(), field.nullable(), null, traits);
    }

    private static <P> SinkWriter<P> bucketing(SinkWriter<P> writer, RowType rowType, List<Integer> keys, int count) {
        return new SinkWriter<>() {
            @Override
            public P prepare(Batch batch) {
                return writer.prepare(batch.append(List.of(KeyHash.buckets(rowType, keys, batch, count))));
            }

            @Override
            public void append(P prepared) throws IOException {
                writer.append(prepared);
            }

            @Override
            public Receipt finish() throws IOException {
                return writer.finish();
            }

            @Override
            public void close() throws IOException {
                writer.close();
            }
        };
    }
}
