package dev.schemas.file.internal;

import dev.schemas.file.RandomInput;
import dev.schemas.file.RemoteFile;
import dev.schemas.file.RemoteFile.Answer;
import dev.schemas.file.internal.Download.Span;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Reads a remote file by one request for each read. The first request gives its length, version and last bytes. */
public record RangedInput(
        RemoteFile file, long length, @Nullable String version, byte[] tail) implements RandomInput {
    /** Most footers fit, so planning a file takes one request. */
    private static final int TAIL_BYTES = 16 << 10;

    public static RandomInput open(RemoteFile file) throws IOException {
        Answer answer = file.fetch("bytes=-" + TAIL_BYTES);
        Span span = Span.of(answer);
        if (span != null && span.end() == span.size() && span.end() - span.start() <= TAIL_BYTES) {
            try (InputStream in = new Download(file, answer, span)) {
                return new RangedInput(file, span.size(), answer.version(), in.readAllBytes());
            }
        }
        if (answer.range() != null) {
            answer.abort().close();
            answer = file.fetch(null);
        }
        return TemporaryFile.copyOf(Download.whole(file, answer));
    }

    @Override
    public void read(long position, byte[] into, int offset, int count) throws IOException {
        if (position + count > length) {
            throw new EOFException("the file ends before byte " + (position + count));
        }
        long tailStart = length - tail.length;
        int fetched = (int) Math.max(0, Math.min(count, tailStart - position));
        if (fetched > 0) {
            Span span = new Span(position, position + fetched, length);
            try (InputStream in = new Download(file, Download.fetch(file, span, version), span)) {
                in.readNBytes(into, offset, fetched);
            }
        }
        if (fetched < count) {
            System.arraycopy(tail, (int) (position + fetched - tailStart), into, offset + fetched, count - fetched);
        }
    }

    @Override
    public boolean isRemote() {
        return true;
    }

    @Override
    public void close() {
        // No connection is held between reads.
    }
}
