package dev.schemas.file;

import dev.schemas.batch.Batch;
import dev.schemas.batch.Rejects;
import dev.schemas.error.RawRow;
import java.io.IOException;

/** Reads the text of a {@link RawRow} again. Used on one thread at a time. */
@FunctionalInterface
public interface RawRowDecoder {
    /** Decodes and binds a text, which may have been mended into several rows. The caller knows their origin. */
    Batch decode(String text, Rejects rejects) throws IOException;
}
