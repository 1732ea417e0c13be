package dev.schemas.s3;

import dev.schemas.file.Draft;
import dev.schemas.file.Storage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.sync.RequestBody;

/** Writes an object, in parts if it is large or held back. */
final class Upload extends OutputStream implements Draft, Storage.Abandonable {
    private static final int FIRST_PART_BYTES = 8 << 20;

    private final Key key;
    private final boolean heldBack;
    private byte[] buffer = new byte[1 << 12];
    private int held;
    private @Nullable Multipart parts;
    private boolean wanted = true;
    private boolean closed;
    private boolean whole;

    private Upload(Key key, boolean heldBack) {
        this.key = key;
        this.heldBack = heldBack;
    }

    /** The object appears when the stream is closed. */
    static OutputStream to(Key key) {
        return new Upload(key, false);
    }

    /**
     * The object stays an unfinished upload until it is published. So does a small one, or the store could first refuse
     * it when a job's other writes have been committed.
     */
    static Draft heldBack(Key key) {
        return new Upload(key, true);
    }

    @Override
    public OutputStream create() {
        return this;
    }

    /** An object has at most 10,000 parts, so they double after each thousand. That holds 4 TB. */
    private int partBytes() {
        return FIRST_PART_BYTES << Math.min(7, parts == null ? 0 : parts.parts() / 1000);
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        if (!wanted) {
            throw new IOException("the upload has ended");
        }
        for (int done = 0; done < length; ) {
            if (held == partBytes()) {
                // If this fails, closing must not complete an object that lacks the part.
                wanted = false;
                sendPart();
                buffer = new byte[partBytes()];
                wanted = true;
            }
            int count = Math.min(length - done, partBytes() - held);
            if (held + count > buffer.length) {
                buffer = Arrays.copyOf(buffer, (int) Math.min(partBytes(), 2L * (held + count)));
            }
            System.arraycopy(bytes, offset + done, buffer, held, count);
            held += count;
            done += count;
        }
    }

    /** Gives the buffer away, since the part may still be on its way when this returns. */
    private Multipart sendPart() throws IOException {
        parts = parts == null ? new Multipart(key) : parts;
        parts.append(body(), held);
        buffer = new byte[0];
        held = 0;
        return parts;
    }

    /** The SDK reads it again for a retry. {@link RequestBody#fromBytes} would copy it. */
    private RequestBody body() {
        byte[] bytes = buffer;
        int length = held;
        return RequestBody.fromContentProvider(
                () -> new ByteArrayInputStream(bytes, 0, length), length, "application/octet-stream");
    }

    @Override
    public void abandon() {
        wanted = false;
    }

    @Override
    public void close() throws IOException {
        if (closed) {
            return;
        }
        closed = true;
        try {
            if (wanted && heldBack) {
                sendPart().awaitParts();
                whole = true;
            } else if (!heldBack) {
                finish();
            }
        } finally {
            wanted = false;
            buffer = new byte[0];
        }
    }

    private void finish() throws IOException {
        try (Multipart upload = parts) {
            if (wanted && upload == null) {
                key.ask(s3 ->
                        s3.putObject(request -> request.bucket(key.bucket()).key(key.name()), body()));
            } else if (wanted) {
                sendPart().complete();
            }
        }
    }

    @Override
    public void publish() throws IOException {
        if (!whole || parts == null) {
            throw new IOException("the upload was not finished");
        }
        parts.complete();
    }

    @Override
    public void discard() throws IOException {
        if (parts != null) {
            parts.close();
        }
    }
}
