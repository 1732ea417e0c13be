package dev.schemas.dataset;

import static java.util.Objects.requireNonNull;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchCodec;
import dev.schemas.file.RandomInput;
import dev.schemas.file.RemoteStorage;
import dev.schemas.file.Storage;
import dev.schemas.file.internal.TemporaryFile;
import dev.schemas.type.RowType;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** One staged file in which the rows of partitions wait that have no open file. It is written first, and then read. */
final class Overflow implements Closeable {
    private final Storage storage;
    private final String path;
    private final RowType type;
    private @Nullable OutputStream out;
    private @Nullable RandomInput in;
    private long length;

    /** Where one batch lies. */
    record Extent(long start, int length) {}

    Overflow(Storage storage, String path, RowType type) {
        this.storage = storage;
        this.path = path;
        this.type = type;
    }

    Extent write(Batch batch) throws IOException {
        if (out == null && storage instanceof RemoteStorage) {
            // Each batch is read back apart, which would be a request each.
            TemporaryFile local = new TemporaryFile();
            in = local;
            out = local.output();
        } else if (out == null) {
            out = storage.create(path, path + ".none");
        }
        byte[] bytes = BatchCodec.encode(batch);
        out.write(bytes);
        length += bytes.length;
        return new Extent(length - bytes.length, bytes.length);
    }

    Batch read(Extent extent) throws IOException {
        if (in == null) {
            requireNonNull(out).close();
            in = storage.open(path);
        }
        byte[] bytes = new byte[extent.length()];
        in.read(extent.start(), bytes, 0, bytes.length);
        return BatchCodec.decode(type, bytes);
    }

    @Override
    public void close() throws IOException {
        if (out != null) {
            (in != null ? in : out).close();
            if (!(in instanceof TemporaryFile)) {
                storage.delete(path);
            }
        }
    }
}
