package dev.schemas.parquet.internal.layout;

import org.apache.parquet.format.SchemaElement;

/** The eight ways in which Parquet stores a value, under the format's own names. */
public enum Physical {
    BOOLEAN(0),
    INT32(4),
    INT64(8),
    INT96(12),
    FLOAT(4),
    DOUBLE(8),
    BYTE_ARRAY(0),
    FIXED_LEN_BYTE_ARRAY(0);

    private final int width;

    Physical(int width) {
        this.width = width;
    }

    static Physical of(SchemaElement element) {
        return valueOf(element.getType().name());
    }

    public org.apache.parquet.format.Type thrift() {
        return org.apache.parquet.format.Type.valueOf(name());
    }

    public boolean isBytes() {
        return this == INT96 || this == BYTE_ARRAY || this == FIXED_LEN_BYTE_ARRAY;
    }

    public boolean isFloating() {
        return this == FLOAT || this == DOUBLE;
    }

    public int width() {
        return width;
    }
}
