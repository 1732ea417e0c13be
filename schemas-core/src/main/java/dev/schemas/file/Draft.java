package dev.schemas.file;

import java.io.IOException;
import java.io.OutputStream;

/** The next content of one file, which one process writes and then publishes. Until then no reader sees it. */
public interface Draft {
    /** Opens the content, once. The stream may be {@link Storage.Abandonable}. */
    OutputStream create() throws IOException;

    /** Puts the content in the file's place, atomically. The stream has been closed. */
    void publish() throws IOException;

    /** Removes what was written and not published. The stream has been closed, if there is one. */
    void discard() throws IOException;
}
