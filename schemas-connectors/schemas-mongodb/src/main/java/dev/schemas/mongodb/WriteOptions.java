package dev.schemas.mongodb;

import java.io.Serializable;
import java.util.List;

/** How rows are written. The fields are named as the user gave them. */
record WriteOptions(Mode mode, List<String> keys, List<String> objectIds) implements Serializable {
    static final WriteOptions DEFAULT = new WriteOptions(Mode.CREATE, List.of(), List.of());

    enum Mode {
        CREATE,
        APPEND,
        REPLACE,
        UPSERT
    }
}
