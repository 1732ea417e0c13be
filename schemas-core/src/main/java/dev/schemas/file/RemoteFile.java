package dev.schemas.file;

import dev.schemas.file.internal.Download;
import dev.schemas.file.internal.RangedInput;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * A file that is fetched as HTTP does it, whole or by ranges. From that one request come a stream and a random input
 * that notice a body that is cut off, go on from where it broke, and never mix two versions of the file.
 */
@FunctionalInterface
public interface RemoteFile {
    /**
     * An answer.
     *
     * @param length how many bytes the body should have, or -1 if that is not known
     * @param range the {@code Content-Range} header, or null if the body is the whole file
     * @param version what changes whenever the file does, such as a strong {@code ETag}
     * @param abort drops the connection, where closing the body would read it to its end
     */
    record Answer(
            InputStream body,
            long length,
            @Nullable String range,
            @Nullable String version,
            Closeable abort) {}

    /**
     * Makes one request. A server that cannot give the range answers with the whole file.
     *
     * @param range a {@code Range} header, or null for the whole file
     */
    Answer fetch(@Nullable String range) throws IOException;

    /** Reads the file from start to end. */
    default InputStream stream() throws IOException {
        return Download.whole(this, fetch(null));
    }

    /** Opens the file for reading at any position. Without ranges, it is copied to a temporary file. */
    default RandomInput open() throws IOException {
        return RangedInput.open(this);
    }
}
