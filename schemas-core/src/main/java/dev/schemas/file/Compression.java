package dev.schemas.file;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ServiceLoader;

/** A way to compress a whole file. Implementations are found with {@link ServiceLoader}, by a file's extension. */
public interface Compression {
    /** Returns the extension, in lower case and without the dot. */
    String extension();

    InputStream decompress(InputStream in) throws IOException;

    OutputStream compress(OutputStream out) throws IOException;
}
