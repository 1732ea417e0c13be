package dev.schemas.file;

import dev.schemas.batch.Batch;
import dev.schemas.error.ValidationException;
import dev.schemas.io.Receipt;
import dev.schemas.io.SinkWriter;
import dev.schemas.io.Staging;
import dev.schemas.io.TaskContext;
import dev.schemas.type.RowType;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/** The write of one file, which has one task. */
record StagedFile(DataFile target, String staged, FileFormat format, RowType rowType) implements Staging, Serializable {
    @Override
    public SinkWriter<?> open(int task, TaskContext context) throws IOException {
        if (task != 0) {
            throw new ValidationException(target + ": a single file is written by a single task");
        }
        OutputStream stored = target.storage().create(staged, target.path());
        try {
            Optional<Compression> compression = target.compression();
            OutputStream out = compression.isPresent() ? compression.get().compress(stored) : stored;
            return new Writer<>(format.writer(out, rowType, context), out, staged);
        } catch (IOException | RuntimeException e) {
            stored.close();
            throw e;
        }
    }

    @Override
    public void commit(List<Receipt> receipts) throws IOException {
        target.storage().publish(receipts.get(0).parts().get(0), target.path());
    }

    @Override
    public void abort() throws IOException {
        target.storage().delete(staged);
    }

    private record Writer<P>(FormatWriter<P> format, OutputStream out, String staged) implements SinkWriter<P> {
        @Override
        public P prepare(Batch batch) {
            return format.prepare(batch);
        }

        @Override
        public void append(P prepared) throws IOException {
            format.append(prepared);
        }

        @Override
        public Receipt finish() throws IOException {
            format.finish();
            out.close();
            return new Receipt(List.of(staged));
        }

        @Override
        public void close() throws IOException {
            format.release();
            out.close();
        }
    }
}
