package dev.schemas.dataset;

/** What a write does with the rows that are already there. */
enum Mode {
    CREATE,
    APPEND,
    REPLACE_PARTITIONS,
    REPLACE
}
