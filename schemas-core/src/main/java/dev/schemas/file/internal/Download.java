package dev.schemas.file.internal;

import dev.schemas.file.RemoteFile;
import dev.schemas.file.RemoteFile.Answer;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The bytes of a remote file between two positions. It gives them all, from one version of the file, or fails. */
public final class Download extends BulkInput {
    private static final Pattern RANGE = Pattern.compile("bytes (\\d{1,18})-(\\d{1,18})/(\\d{1,18})");
    private static final int MOST_FRUITLESS_REQUESTS = 2;

    private final RemoteFile file;
    private final long end;
    private final long size;
    private Answer answer;
    private long position;
    private int fruitless;
    private boolean ended;
    private boolean closed;

    /** The bytes that an answer holds, from {@code start} to before {@code end}, of a file of this size. */
    record Span(long start, long end, long size) {
        static @Nullable Span of(Answer answer) {
            Matcher range = RANGE.matcher(Objects.requireNonNullElse(answer.range(), ""));
            return range.matches()
                    ? new Span(
                            Long.parseLong(range.group(1)),
                            Long.parseLong(range.group(2)) + 1,
                            Long.parseLong(range.group(3)))
                    : null;
        }
    }

    Download(RemoteFile file, Answer answer, Span span) {
        this.file = file;
        this.answer = answer;
        this.position = span.start();
        this.end = span.end();
        this.size = span.size();
    }

    public static InputStream whole(RemoteFile file, Answer answer) {
        return new Download(file, answer, new Span(0, answer.length(), answer.length()));
    }

    /** Asks for a span, and requires the answer to be just that, of this version. */
    static Answer fetch(RemoteFile file, Span span, @Nullable String version) throws IOException {
        Answer answer = file.fetch("bytes=" + span.start() + "-" + (span.end() - 1));
        if (span.equals(Span.of(answer)) && Objects.equals(version, answer.version())) {
            return answer;
        }
        answer.abort().close();
        throw new IOException(
                answer.range() == null && Objects.equals(version, answer.version())
                        ? "the server does not send parts of the file"
                        : "the file changed while it was being read; run the job again");
    }

    /** Returns the size of the whole file, or -1 if it is not known. */
    public long size() {
        return size;
    }

    @Override
    int readSome(byte[] into, int offset, int length) throws IOException {
        while (!ended) {
            try {
                return next(into, offset, length);
            } catch (IOException e) {
                resume(e);
            }
        }
        return -1;
    }

    private int next(byte[] into, int offset, int length) throws IOException {
        int read = answer.body().read(into, offset, length);
        if (read < 0 && position < end) {
            throw new IOException("the connection was closed");
        }
        if (end >= 0 && position + read > end) {
            throw new IOException("the server sent more than it announced");
        }
        ended = read < 0;
        position += Math.max(read, 0);
        fruitless = 0;
        return read;
    }

    private void resume(IOException failure) throws IOException {
        IOException cutOff = new IOException(
                "the download was cut off after " + position + (size < 0 ? "" : " of " + size) + " bytes ("
                        + failure.getMessage() + "); run the job again",
                failure);
        if (answer.version() == null
                || position >= end
                || ++fruitless > MOST_FRUITLESS_REQUESTS
                || Thread.currentThread().isInterrupted()) {
            throw cutOff;
        }
        answer.abort().close();
        try {
            answer = fetch(file, new Span(position, end, size), answer.version());
        } catch (IOException e) {
            cutOff.addSuppressed(e);
            throw cutOff;
        }
    }

    @Override
    public void close() throws IOException {
        if (!closed) {
            closed = true;
            // A body that was read to its end leaves its connection fit for the next request.
            (ended || position == end ? answer.body() : answer.abort()).close();
        }
    }
}
