package dev.schemas.file;

import dev.schemas.io.BatchWriter;
import java.io.IOException;

/** Writes one file's bytes. */
public interface FormatWriter<P> extends BatchWriter<P> {
    /** Writes all that is pending, and the end of the file. */
    void finish() throws IOException;

    /** Gives back reserved memory. Always called, whether the file was finished or not. */
    default void release() {}
}
