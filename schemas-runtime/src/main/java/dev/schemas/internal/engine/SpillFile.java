package dev.schemas.internal.engine;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchCodec;
import dev.schemas.error.JobException;
import dev.schemas.error.StorageException;
import dev.schemas.io.BatchStore;
import dev.schemas.type.RowType;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import net.jpountz.lz4.LZ4Factory;
import org.jspecify.annotations.Nullable;

/**
 * Compressed batches in a temporary file that only its owner may read. The file has no name once it is open, so not even
 * a killed process leaves it behind. Safe on any thread.
 */
public final class SpillFile implements BatchStore {
    private static final int LONGEST_TRANSFER = 1 << 18;

    private static final int BATCHES_BETWEEN_TRIES = 64;

    private final Workers workers;
    private final AtomicInteger untilNextTry = new AtomicInteger();
    private final String folder = System.getProperty("java.io.tmpdir");
    private long length;
    private @Nullable FileChannel file;
    private boolean closed;

    SpillFile(Workers workers) {
        this.workers = workers;
    }

    @Override
    public Supplier<Batch> add(RowType type, Batch batch) {
        byte[] plain = BatchCodec.encode(batch);
        byte[] packed = pack(plain);
        int plainLength = plain.length;
        int packedLength = packed.length;
        try {
            FileChannel channel = channel();
            long start = allocate(packedLength);
            for (int done = 0; done < packedLength; ) {
                done += channel.write(
                        ByteBuffer.wrap(packed, done, Math.min(packedLength - done, LONGEST_TRANSFER)), start + done);
            }
            workers.countSpilled(packedLength);
            return () -> {
                byte[] stored = Failures.at(folder, () -> read(channel, start, packedLength));
                return BatchCodec.decode(
                        type,
                        packedLength == plainLength
                                ? stored
                                : LZ4Factory.safeInstance().safeDecompressor().decompress(stored, plainLength));
            };
        } catch (IOException e) {
            throw new StorageException(
                    "the job does not fit its memory budget, and cannot spill to " + folder + " (" + e
                            + "); make room there, name another folder with -Djava.io.tmpdir, or raise Job.memory",
                    e);
        }
    }

    /**
     * Numbers are packed already. LZ4 takes longer than a disk does for the bytes that it saves unless they are most, so
     * where they were not, it is only tried now and then.
     */
    private byte[] pack(byte[] plain) {
        if (untilNextTry.getAndUpdate(left -> Math.max(0, left - 1)) > 0) {
            return plain;
        }
        byte[] packed = LZ4Factory.safeInstance().fastCompressor().compress(plain);
        if (packed.length > plain.length / 2) {
            untilNextTry.set(BATCHES_BETWEEN_TRIES);
        }
        return packed.length < plain.length ? packed : plain;
    }

    private synchronized FileChannel channel() throws IOException {
        if (closed) {
            throw new JobException("the job has ended");
        }
        if (file == null) {
            Path path = Files.createTempFile(Path.of(folder), "schemas-", ".spill");
            file = FileChannel.open(
                    path, StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE);
        }
        return file;
    }

    private synchronized long allocate(int bytes) {
        length += bytes;
        return length - bytes;
    }

    private static byte[] read(FileChannel channel, long start, int length) throws IOException {
        byte[] bytes = new byte[length];
        for (int done = 0; done < length; ) {
            int read =
                    channel.read(ByteBuffer.wrap(bytes, done, Math.min(length - done, LONGEST_TRANSFER)), start + done);
            if (read < 0) {
                throw new EOFException("a temporary file was cut short");
            }
            done += read;
        }
        return bytes;
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (file != null) {
            Failures.doAt(folder, file::close);
        }
    }
}
