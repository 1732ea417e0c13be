package dev.schemas.error;

import java.io.Serializable;

/**
 * Where a row came from.
 *
 * @param source the file, table or step
 * @param number the line or row, counted from 1
 */
public record Origin(String source, Unit unit, long number) implements Serializable {
    /** What {@link Origin#number} counts. */
    public enum Unit {
        LINE,
        ROW
    }

    @Override
    public String toString() {
        return unit == Unit.LINE ? source + ":" + number : source + ", row " + number;
    }
}
