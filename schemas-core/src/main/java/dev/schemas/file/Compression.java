package dev.schemas.file;

import dev.schemas.io.TaskContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ServiceLoader;

/** A way to compress a whole file. Implementations are found with {@link ServiceLoader}, by a file's extension. */
public interface Compression {
    /** Returns the extension, in lower case and without the dot. */
    String extension();

    /** Returns a stream that fails if the data is cut off or damaged. */
    InputStream decompress(InputStream in) throws IOException;

    /** Returns a stream that compresses into another, and ends and closes it when it is closed. */
    OutputStream compress(OutputStream out) throws IOException;

    /**
     * Compresses a job's output, on the job's threads if it can.
     *
     * @param name the name that the file would have if it were not compressed
     */
    default OutputStream compress(OutputStream out, String name, TaskContext context) throws IOException {
        return compress(out);
    }
}
