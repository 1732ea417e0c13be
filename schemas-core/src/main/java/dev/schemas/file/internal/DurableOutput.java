package dev.schemas.file.internal;

import static java.util.Objects.requireNonNull;

import dev.schemas.file.Storage;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/**
 * A local file whose bytes are on the disk once it is closed. A large file is synced as it grows, so that closing has
 * little left to wait for. That takes a thread of its own, the only one outside the engine: it just waits for the disk,
 * and a job's thread doing so would leave a core idle.
 */
final class DurableOutput extends BufferedOutputStream implements Storage.Abandonable {
    private static final long SYNC_EVERY_BYTES = 16 << 20;

    private final FileChannel channel;
    private @Nullable FutureTask<Boolean> sync;
    private long unsynced;
    private boolean abandoned;

    DurableOutput(FileChannel channel) {
        super(Channels.newOutputStream(channel), 1 << 16);
        this.channel = channel;
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
        super.write(bytes, offset, length);
        unsynced += length;
        if (unsynced >= SYNC_EVERY_BYTES && (sync == null || sync.isDone())) {
            awaitSync();
            unsynced = 0;
            sync = new FutureTask<>(() -> {
                channel.force(false);
                return true;
            });
            Thread thread = new Thread(sync, "schemas-sync");
            thread.setDaemon(true);
            thread.start();
        }
    }

    /** The system reports a failed write to one sync only, so no result may be dropped. */
    private void awaitSync() throws IOException {
        try {
            if (sync != null) {
                sync.get();
            }
        } catch (ExecutionException e) {
            throw new IOException(requireNonNull(e.getCause()).getMessage(), e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while writing");
        }
    }

    @Override
    public synchronized void abandon() {
        abandoned = true;
    }

    @Override
    public synchronized void flush() throws IOException {
        if (!abandoned) {
            super.flush();
        }
    }

    @Override
    public synchronized void close() throws IOException {
        if (abandoned) {
            channel.close();
        } else if (channel.isOpen()) {
            try (channel) {
                flush();
                awaitSync();
                channel.force(false);
            }
        }
    }
}
