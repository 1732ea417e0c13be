package dev.schemas.internal.engine;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchCodec;
import dev.schemas.io.MemoryBudget;
import dev.schemas.type.RowType;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Batches that are kept to be read again: in memory up to an allowance, and after that in a private temporary file.
 * The file has no name once it is open, so not even a killed process leaves it behind. Safe on any thread.
 */
public final class Spool implements AutoCloseable {
    private static final String NAME = "the temporary folder";

    private final RowType type;
    private final MemoryBudget budget;
    private final long allowance;
    private long held;
    private long fileLength;
    private @Nullable FileChannel file;

    public Spool(RowType type, MemoryBudget budget, long allowance) {
        this.type = type;
        this.budget = budget;
        this.allowance = allowance;
    }

    /** Keeps a batch, and returns the way to get it back. */
    public synchronized Supplier<Batch> add(Batch batch) {
        long bytes = batch.bytes();
        if (held + bytes <= allowance && budget.tryReserve(bytes)) {
            held += bytes;
            return () -> batch;
        }
        ByteBuffer encoded = ByteBuffer.wrap(BatchCodec.encode(batch));
        FileChannel channel = file != null ? file : Failures.at(NAME, Spool::createFile);
        file = channel;
        long start = fileLength;
        int length = encoded.remaining();
        while (encoded.hasRemaining()) {
            fileLength += Failures.at(NAME, () -> channel.write(encoded, start + encoded.position()));
        }
        return () -> Failures.at(NAME, () -> read(channel, start, length));
    }

    private static FileChannel createFile() throws IOException {
        Path path = Files.createTempFile("schemas-", ".spool");
        return FileChannel.open(
                path, StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE);
    }

    private Batch read(FileChannel channel, long start, int length) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(length);
        while (bytes.hasRemaining()) {
            if (channel.read(bytes, start + bytes.position()) < 0) {
                throw new EOFException("a temporary file was cut short");
            }
        }
        return BatchCodec.decode(type, bytes.array());
    }

    @Override
    public synchronized void close() {
        budget.release(held);
        held = 0;
        if (file != null) {
            Failures.doAt(NAME, file::close);
        }
    }
}
