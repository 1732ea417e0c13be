package dev.schemas.io;

import java.io.IOException;
import java.io.Serializable;

/** A part of a source that can be read by itself, in this process or another. It holds nothing open. */
public interface Split extends Serializable {
    /** Names the file or table in messages. */
    String name();

    SplitReader open(TaskContext context) throws IOException;
}
