package dev.schemas.parquet.internal.layout;

import java.io.Serializable;

/**
 * How the values of a column are stored.
 *
 * @param width the bytes of one plain value, or 0 for booleans and for values of any length
 * @param scale the digits after the point, for {@link Form#LONG_DECIMAL}
 */
public record StoredAs(Physical physical, int width, Form form, int scale) implements Serializable {
    /** What must be known beside the physical and the logical type to understand a value. */
    public enum Form {
        PLAIN,
        UNSIGNED,
        MILLIS,
        FLOAT16,
        /** A decimal of more than 38 digits, which is read as text. */
        LONG_DECIMAL,
        /** Every value is null. */
        NOTHING
    }
}
