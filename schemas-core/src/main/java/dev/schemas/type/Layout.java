package dev.schemas.type;

/** The few physical forms that hold the many logical types. Each has one flat vector class. */
public enum Layout {
    LONG,
    DOUBLE,
    BYTES,
    WIDE_DECIMAL,
    STRUCT,
    LIST,
    MAP
}
