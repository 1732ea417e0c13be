package dev.schemas.file.internal;

import static java.util.Objects.requireNonNull;

import dev.schemas.file.RandomInput;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Lets a stream be read from its start more than once, and at any position, by keeping what has been taken from it: the
 * start on the heap, and the rest in a temporary file that has no name. Safe on any thread.
 */
final class Spool implements Closeable {
    private static final int ON_HEAP = 1 << 22;
    private static final int STEP = 1 << 16;

    private final InputStream source;
    private final long keptInLastPass;
    private byte[] start = new byte[0];
    private @Nullable FileChannel rest;
    private long kept;
    private int readers;
    private boolean ended;
    private boolean lastPass;
    private boolean passed;
    private @Nullable IOException failure;

    Spool(InputStream source, long keptInLastPass) {
        this.source = source;
        this.keptInLastPass = keptInLastPass;
    }

    /** Says that the rows are now being read, so that a long stream need not be kept to its end. */
    synchronized void beginLastPass() {
        lastPass = true;
    }

    synchronized InputStream stream() throws IOException {
        requireWhole();
        readers++;
        return new Reader();
    }

    /** Keeps the whole stream. Closing the result runs {@code onClose}. */
    synchronized RandomInput open(Closeable onClose) throws IOException {
        requireWhole();
        while (!ended) {
            keepMore();
        }
        long size = kept;
        return new RandomInput() {
            @Override
            public long length() {
                return size;
            }

            @Override
            public void read(long position, byte[] into, int offset, int length) throws IOException {
                if (position + length > size) {
                    throw new EOFException("the stream ends before byte " + (position + length));
                }
                for (int done = 0; done < length; ) {
                    done += readKept(position + done, into, offset + done, length - done);
                }
            }

            @Override
            public void close() throws IOException {
                onClose.close();
            }
        };
    }

    @Override
    public synchronized void close() throws IOException {
        start = new byte[0];
        if (rest != null) {
            rest.close();
        }
    }

    private void requireWhole() throws IOException {
        if (passed) {
            throw new IOException("a stream of more than " + (keptInLastPass >> 20) + " MiB can be read only once, and"
                    + " its start is needed again; save it to a file first");
        }
    }

    private synchronized int next(long position, byte[] into, int offset, int length) throws IOException {
        if (!passed && position == kept && !ended && lastPass && readers == 1 && kept >= keptInLastPass) {
            passed = true;
            close();
        }
        if (passed) {
            return source.read(into, offset, length);
        }
        while (position == kept && !ended) {
            keepMore();
        }
        return position == kept ? -1 : readKept(position, into, offset, length);
    }

    private synchronized int readKept(long position, byte[] into, int offset, int length) throws IOException {
        int count = (int) Math.min(length, (position < ON_HEAP ? Math.min(kept, ON_HEAP) : kept) - position);
        if (position < ON_HEAP) {
            System.arraycopy(start, (int) position, into, offset, count);
            return count;
        }
        return requireNonNull(rest).read(ByteBuffer.wrap(into, offset, Math.min(count, 4 * STEP)), position - ON_HEAP);
    }

    /** After a failure some bytes may be gone, so every later attempt fails too. */
    private void keepMore() throws IOException {
        if (failure != null) {
            throw new IOException(failure.getMessage(), failure);
        }
        try {
            int read = kept < ON_HEAP ? keepOnHeap() : keepInFile();
            ended = read < 0;
            kept += Math.max(read, 0);
        } catch (IOException e) {
            failure = e;
            throw e;
        }
    }

    private int keepOnHeap() throws IOException {
        if (kept == start.length) {
            start = Arrays.copyOf(start, Math.max(STEP, 2 * start.length));
        }
        return source.read(start, (int) kept, start.length - (int) kept);
    }

    private int keepInFile() throws IOException {
        if (rest == null) {
            rest = TemporaryFile.channel();
        }
        byte[] step = new byte[STEP];
        int read = source.read(step);
        ByteBuffer bytes = ByteBuffer.wrap(step, 0, Math.max(read, 0));
        while (bytes.hasRemaining()) {
            rest.write(bytes);
        }
        return read;
    }

    private final class Reader extends BulkInput {
        private long position;
        private boolean closed;

        @Override
        int readSome(byte[] into, int offset, int length) throws IOException {
            int read = next(position, into, offset, length);
            position += Math.max(read, 0);
            return read;
        }

        @Override
        public void close() {
            synchronized (Spool.this) {
                readers -= closed ? 0 : 1;
                closed = true;
            }
        }
    }
}
