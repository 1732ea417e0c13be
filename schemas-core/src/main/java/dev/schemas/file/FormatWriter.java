package dev.schemas.file;

import dev.schemas.io.BatchWriter;
import java.io.IOException;

/** Writes one file's bytes. */
public interface FormatWriter<P> extends BatchWriter<P> {
    /** Writes all that is pending, and the end of the file. */
    void finish() throws IOException;

    /** Returns about how many bytes of the file are held back, so that a dataset can tell when the file is full. */
    default long pendingBytes() {
        return 0;
    }

    /** Gives back reserved memory. Always called, whether the file was finished or not. */
    default void release() {}
}
