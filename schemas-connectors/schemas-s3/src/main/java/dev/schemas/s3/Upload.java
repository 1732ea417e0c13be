package dev.schemas.s3;

import dev.schemas.file.Storage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.sync.RequestBody;

/** Writes an object: a small one in one request, a large one in parts. It appears when the stream is closed. */
final class Upload extends OutputStream implements Storage.Abandonable {
    private static final int FIRST_PART_BYTES = 8 << 20;

    private final Key key;
    private byte[] buffer = new byte[1 << 12];
    private int held;
    private @Nullable Multipart parts;
    private boolean wanted = true;

    private Upload(Key key) {
        this.key = key;
    }

    static OutputStream to(Key key) {
        return new Upload(key);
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
                sendPart();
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

    private void sendPart() throws IOException {
        // If this fails, closing must not complete an object that lacks the part.
        wanted = false;
        parts = parts == null ? new Multipart(key) : parts;
        parts.append(body());
        held = 0;
        wanted = true;
    }

    /** The SDK reads it again for a retry. {@link RequestBody#fromBytes} would copy it. */
    private RequestBody body() {
        return RequestBody.fromContentProvider(
                () -> new ByteArrayInputStream(buffer, 0, held), held, "application/octet-stream");
    }

    @Override
    public void abandon() {
        wanted = false;
    }

    @Override
    public void close() throws IOException {
        try (Multipart upload = parts) {
            if (wanted && upload == null) {
                key.ask(s3 ->
                        s3.putObject(request -> request.bucket(key.bucket()).key(key.name()), body()));
            } else if (wanted && upload != null) {
                upload.append(body());
                upload.complete();
            }
        } finally {
            wanted = false;
            buffer = new byte[0];
        }
    }
}
